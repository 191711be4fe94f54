import { createExpressMiddleware } from '@trpc/server/adapters/express'
import express from 'express'
import { createOpenApiExpressMiddleware } from 'trpc-to-openapi'
import { appRouter } from './router.js'

const app = express()
app.use('/trpc', createExpressMiddleware({ router: appRouter }))
app.use('/api', createOpenApiExpressMiddleware({ router: appRouter }))
app.listen(process.env.PORT ?? 3000, '127.0.0.1')
