name: count active customers in a country
ask: How many active customers do we have in Germany?
solution: |
  return (await api.customersList.all({ country: 'DE', is_active: true })).length
writes: {}
check: |
  return Number(answer) === 18
