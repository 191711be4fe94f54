import http from 'node:http'
import type { AddressInfo } from 'node:net'
import { app } from './app.js'

const server = http.createServer((req, res) => app(req, res, (error) => res.writeHead(error ? 500 : 404).end()))

server.listen(Number(process.env.PORT ?? 3000), '127.0.0.1', () => {
  console.log(`http://127.0.0.1:${(server.address() as AddressInfo).port}`)
})
