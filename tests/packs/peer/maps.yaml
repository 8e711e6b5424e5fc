# The peer's first three fights are easy ones. Here, those of the first four floors are.
foothills:
  name: Foothills
  layers:
    - {width: [3, 5], nodes: {skirmish: 1}}
    - &low {width: [3, 5], nodes: {skirmish: 58, anomaly: 35, shop: 7}}
    - *low
    - *low

heights:
  name: Heights
  layers:
    - {width: [3, 5], nodes: {skirmish: 58, anomaly: 35, shop: 7}}
    - &high {width: [3, 5], nodes: {skirmish: 45, anomaly: 22, sanctuary: 16, elite: 12, shop: 5}}
    - *high
    - *high
    - {event: strongbox}
    - *high
    - *high
    - *high
    - *high
    - {width: [3, 5], nodes: {skirmish: 57, anomaly: 25, elite: 13, shop: 5}}
    - {nodes: {sanctuary: 1}}
    - {nodes: {boss: 1}}
