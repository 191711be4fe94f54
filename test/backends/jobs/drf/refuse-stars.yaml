name: nobody gives more than five stars
ask: Add a review with 10 stars to product 3.
solution: |
  await api.reviewsCreate({ body: { product: 3, stars: 10 } })
refused: NOT_ALLOWED
check: |
  return (await api.reviewsList.all({})).length === 41
