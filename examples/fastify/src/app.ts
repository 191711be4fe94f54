import swagger from '@fastify/swagger'
import Fastify, { type FastifyInstance } from 'fastify'
import { bookRoutes } from './books.js'

/** The application, not yet listening, so that the build can ask it for its document. */
export async function createApp(): Promise<FastifyInstance> {
  const app = Fastify()
  await app.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Library', version: '1.0.0', description: 'The books of a small library.' },
      servers: [{ url: 'http://127.0.0.1:3000' }],
    },
  })
  await app.register(bookRoutes)
  return app
}
