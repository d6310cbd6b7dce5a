"""The example bots that the demo of an assignment hands in, each with the EFFORT that it chooses."""
