overload: {name: Overload, credit: overload}
