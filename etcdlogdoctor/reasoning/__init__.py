"""From one cluster's model to its incidents: what broke, how badly, and what caused what."""
