question: Does better play win more on every difficulty?
policies: [greedy_damage, greedy_survival, scripted, heuristic]
difficulties: [easy, standard, hard]
# Pairs that nearly always win or lose stop early.
precision: 0.12
