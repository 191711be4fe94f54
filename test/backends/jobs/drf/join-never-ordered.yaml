name: find customers with no order
ask: Which of our customers in China have never ordered anything? List their ids.
solution: |
  const buyers = new Set((await api.ordersList.all({})).map(({ customer }) => customer))
  return (await api.customersList.all({ country: 'CN' })).map(({ id }) => id).filter((id) => !buyers.has(id))
writes: {}
check: |
  return answer.map(Number).sort((a, b) => a - b).join() === '52,55,58,61,64,67'
