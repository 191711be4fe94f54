import { createApp } from './app.js'

const app = await createApp()
const url = await app.listen({ host: '127.0.0.1', port: Number(process.env.PORT ?? 3000) })
console.log(`Listening on ${url}`)
