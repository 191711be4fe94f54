name: add up prices that come as text
ask: What are the orders with the status "paid" worth in all, at today's prices? Give a number.
solution: |
  const prices = new Map((await api.productsList.all({})).map(({ id, price }) => [id, Number(price)]))
  const paid = await api.ordersList.all({ status: 'paid' })
  return paid.reduce((sum, { product, quantity }) => sum + prices.get(product) * quantity, 0)
writes: {}
check: |
  return Number(answer) === 8193
