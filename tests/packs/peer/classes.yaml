sellsword:
  name: Sellsword
  hp: 80
  energy: 3
  hand_size: 5
  relics: [warm_heart]
  deck: {cut: 5, parry: 4, stagger: 1}
