rift:
  name: Open Rift
  anchor_layers: [2, 3]
  layers:
    - {width: [2, 3], nodes: {skirmish: 1}}
    - {width: [2, 3], nodes: {skirmish: 6, anomaly: 3, protection: 1}}
    - {width: [2, 3], nodes: {skirmish: 5, anomaly: 3, protection: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 2, protection: 2, elite: 3}}
    - {width: [2, 3], nodes: {skirmish: 2, anomaly: 1, protection: 1, elite: 2, shop: 3, sanctuary: 2}}
    - {width: [2, 3], nodes: {skirmish: 3, anomaly: 1, protection: 1, elite: 3, shop: 2}}
    - {width: [2, 3], nodes: {sanctuary: 3, shop: 1}}
    - {nodes: {boss: 1}}
