import { expect, test } from 'vitest'
import { refuseForeign } from './origin.js'

const allowed = { hosts: ['mcp.example.com'], origins: ['https://app.example.com'] }
const check = (headers) => refuseForeign({ header: (name) => headers[name], localAddress: '::ffff:192.0.2.7' }, allowed)

test.each([
  { host: 'localhost:8080' },
  { host: '127.0.0.1' },
  { host: '[::1]:8080' },
  { host: '192.0.2.7:8080' },
  { host: 'MCP.Example.com' },
  { ':authority': 'localhost:5173' },
  { host: 'localhost:8080', origin: 'http://localhost:8080' },
  { host: 'localhost:8080', origin: 'https://app.example.com' },
  { host: 'localhost:8080', 'sec-fetch-site': 'cross-site', 'sec-fetch-mode': 'navigate' },
])('admits %j', (headers) => {
  expect(check(headers)).toBeUndefined()
})

test.each([
  {},
  { host: 'other.example' },
  { host: 'localhost.other.example' },
  { host: '127.0.0.1.other.example' },
  { host: 'other.example', origin: 'http://other.example' },
  { host: 'localhost:8080', origin: 'http://localhost:3000' },
  { host: 'localhost:8080', origin: 'null' },
  { host: 'localhost:8080', 'sec-fetch-site': 'cross-site', 'sec-fetch-mode': 'no-cors' },
])('refuses %j', (headers) => {
  expect(check(headers)).toMatch(/not/)
})
