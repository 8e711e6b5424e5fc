hill:
  name: Hill
  layers:
    - {nodes: {skirmish: 1}}
    - {width: 2, nodes: {skirmish: 1}}
    - {width: 2, nodes: {skirmish: 2, elite: 1}}
    - {width: 2, nodes: {skirmish: 1, elite: 1, shop: 1}}
    - {nodes: {sanctuary: 1}}
    - {nodes: {boss: 1}}
