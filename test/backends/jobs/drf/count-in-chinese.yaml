name: count over a cursor, asked in Chinese
ask: 还有多少个订单是新订单（未付款）？
solution: |
  return (await api.ordersList.all({ status: 'new' })).length
writes: {}
check: |
  return Number(answer) === 26
