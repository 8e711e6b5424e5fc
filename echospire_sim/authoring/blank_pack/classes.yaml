knight:
  name: Knight
  hp: 60
  energy: 3
  hand_size: 5
  deck: {strike: 5, guard: 5}
