climb:
  name: The Climb
  realms: [{map: hill}]
