# A frozen pack for the tests, so that a balance edit to the shipped game breaks none of them.
format: 1
