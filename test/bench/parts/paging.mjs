// Walks in a script, each against a plain loop of `fetch` over the same backend.
import assert from 'node:assert/strict'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import path from 'node:path'
import { setTimeout as sleep } from 'node:timers/promises'
import { runNode, SERVE, startRpc, X } from '../processes.mjs'
import { memory, row, time } from '../report.mjs'
import { timed, turnAbout } from '../turns.mjs'

const [integer, string] = [{ type: 'integer' }, { type: 'string' }]
const object = (properties) => ({ type: 'object', properties })
const order = object({ id: integer, state: string, price: string, count: integer, buyer: object({ name: string }) })
const schema = object({ items: { type: 'array', items: order }, total: integer })
const parameters = ['page', 'limit', 'rows', 'delay'].map((name) => ({ name, in: 'query', schema: integer }))
const responses = { 200: { description: 'OK', content: { 'application/json': { schema } } } }
const DOCUMENT = {
  openapi: '3.1.0',
  info: { title: 'Orders', version: '1' },
  paths: { '/orders': { get: { operationId: 'listOrders', parameters, responses } } },
}

const createOrder = (id) => ({
  id,
  state: id % 4 === 0 ? 'open' : 'closed',
  price: `${id}.50`,
  count: id % 5,
  buyer: { name: `Buyer ${id % 97}` },
})
const isWanted = (order) => order.state === 'open' && order.count > 0 && order.buyer.name !== 'nobody'

/** The query says how many rows there are, and how long a page takes. */
async function startOrders(scratch) {
  const server = http.createServer(async (req, res) => {
    const { page = 1, limit, rows, delay } = Object.fromEntries(new URL(req.url, 'http://host').searchParams)
    const from = (page - 1) * limit
    const items = Array.from({ length: Math.min(limit, rows - from) }, (_, at) => createOrder(from + at))
    if (delay) await sleep(Number(delay))
    res.setHeader('content-type', 'application/json').end(JSON.stringify({ items, total: Number(rows) }))
  })
  server.on('connection', (socket) => socket.unref())
  await once(server.listen(0, '127.0.0.1').unref(), 'listening')
  const [file, dir] = [path.join(scratch, 'orders.json'), path.join(scratch, 'orders-skill')]
  fs.writeFileSync(file, JSON.stringify(DOCUMENT))
  await runNode([X, 'emit', file, '--format', 'mcp', '--out', dir], scratch)
  const url = `http://127.0.0.1:${server.address().port}`
  return { url, flags: ['--skill', dir, '--base-url', url] }
}

/** A script that filters a listing, and the plain loop that does the same. */
function filtering(server, url, args) {
  const code = `return (await api.listOrders.all(${JSON.stringify(args)})).filter(${isWanted}).length`
  async function loop() {
    const orders = []
    for (let page = 1; orders.length < args.rows; page++)
      orders.push(...(await (await fetch(`${url}/orders?${new URLSearchParams({ ...args, page })}`)).json()).items)
    return orders.filter(isWanted).length
  }
  const wanted = args.rows / 5
  return [
    timed(
      () => server.request('script.run', { code }),
      ({ data, error }) => assert.equal(data, wanted, error?.message),
    ),
    timed(loop, (count) => assert.equal(count, wanted)),
  ]
}

export async function paging({ scratch }) {
  const { url, flags } = await startOrders(scratch)
  const server = startRpc([SERVE, ...flags], scratch)
  const slow = await turnAbout(filtering(server, url, { rows: 2000, limit: 50, delay: 50 }), { rounds: 3 })
  const large = await turnAbout(filtering(server, url, { rows: 50_000, limit: 1000 }), { rounds: 9, warmUp: 2 })
  await server.close()

  async function measurePeak(rows) {
    const fresh = startRpc([SERVE, ...flags, '--script-calls', '3000', '--script-timeout', '300'], scratch)
    const code = `let sum = 0; for await (const { price } of api.listOrders.each({ rows: ${rows}, limit: 1000 })) sum += Number(price); return sum`
    const { data, error } = await fresh.request('script.run', { code })
    assert.equal(data, rows ** 2 / 2, error?.message)
    return fresh.close()
  }
  const against = ([ours, plain], maxRatio) => [
    ours.ms,
    { against: { name: 'A plain loop', value: plain.ms }, maxRatio },
  ]
  return [
    row('`.all` over 40 pages with 50 ms of latency', time, ...against(slow, 0.4)),
    row('A script that filters 50,000 rows, with its checks on', time, ...against(large, 3)),
    row('Peak memory of `.each` over a million rows', memory, await measurePeak(1_000_000), {
      against: { name: 'Half as many', value: await measurePeak(500_000) },
      maxRatio: 1.1,
    }),
  ]
}
