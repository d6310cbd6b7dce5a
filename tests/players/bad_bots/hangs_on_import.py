"""Never gets as far as defining a bot."""

import time

time.sleep(600)
