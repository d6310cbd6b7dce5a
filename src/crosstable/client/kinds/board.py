from crosstable.client.venues import RoomVenue

KIND = RoomVenue
