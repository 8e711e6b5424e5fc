lone_wolf: {name: Lone Wolf, tier: skirmish, enemies: [wolf]}
wolf_pack: {name: Wolf Pack, tier: elite, enemies: [wolf, wolf]}
ogres_den: {name: Ogre's Den, tier: boss, enemies: [ogre]}
