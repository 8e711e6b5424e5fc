"""A run outside its fights: the map, rewards, the shop, the Sanctuary, mini-games and quests."""
