question: How much does the size of Breach matter, and to which pairs?
policies: regular
runs: 300
grid:
  rules.breach_percent: [0, 25, 50, 75]
