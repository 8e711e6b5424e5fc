first_act:
  name: The First Act
  realms: [{map: foothills}, {map: heights}]
