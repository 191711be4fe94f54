import { range } from './measure.js'

/** How many rows `servers/drf/shop/seed.py` makes. Their ids count from 1. */
const SEEDED = { categories: 25, customers: 67, products: 60, orders: 130, reviews: 41, documents: 0 }

export const listDrf = () =>
  Object.entries(SEEDED).map(([name, count]) => ({
    route: `GET /api/${name}/`,
    readTruth: async () => range(count).map((n) => ({ id: n + 1 })),
  }))
