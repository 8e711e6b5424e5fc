firepot: {name: Firepot, rarity: common, effects: [{do: damage, amount: 20}]}
scatterpot: {name: Scatterpot, rarity: common, effects: [{do: damage, amount: 10, to: all_enemies}]}
bark_tea: {name: Bark Tea, rarity: common, effects: [{do: block, amount: 12}]}
black_coffee: {name: Black Coffee, rarity: common, effects: [{do: energy, amount: 2}]}
ox_broth: {name: Ox Broth, rarity: common, effects: [{do: status, status: might, amount: 2}]}
eel_oil: {name: Eel Oil, rarity: common, effects: [{do: status, status: poise, amount: 2}]}
smelling_salts: {name: Smelling Salts, rarity: common, effects: [{do: draw, amount: 3}]}
poppy_dust: {name: Poppy Dust, rarity: common, effects: [{do: status, status: feeble, amount: 3}]}
etching_acid: {name: Etching Acid, rarity: common, effects: [{do: status, status: exposed, amount: 3}]}
honing_oil: {name: Honing Oil, rarity: common, effects: [{do: upgrade, cards: all}]}
holy_salt: {name: Holy Salt, rarity: uncommon, effects: [{do: status, status: ward}]}
nettle_wine: {name: Nettle Wine, rarity: uncommon, effects: [{do: status, status: spiked, amount: 3}]}
iron_tonic: {name: Iron Tonic, rarity: rare, effects: [{do: status, status: plated, amount: 6}]}
royal_jelly: {name: Royal Jelly, rarity: rare, effects: [{do: max_hp, amount: 5}]}
