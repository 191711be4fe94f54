// The two services. They trust whoever has their token, with any tenant and any field: the limits are all in the skill.
import http from 'node:http'
import { text } from 'node:stream/consumers'

const customers = [
  {
    tenantId: 'acme',
    id: 'c1',
    name: 'Ada Byron',
    email: 'ada@example.com',
    nationalId: 'QQ123456C',
    creditLimit: 500,
  },
  { tenantId: 'acme', id: 'c2', name: '李明', email: 'ming@example.com', nationalId: 'QQ654321A', creditLimit: 200 },
  {
    tenantId: 'globex',
    id: 'c3',
    name: 'Ada Other',
    email: 'other@example.com',
    nationalId: 'QQ111222B',
    creditLimit: 0,
  },
]
const payment = { cardNumber: '4111111111111111' }
const invoices = [
  { tenantId: 'acme', id: 'i1', customerId: 'c1', euros: 40, state: 'paid', payment },
  { tenantId: 'acme', id: 'i2', customerId: 'c1', euros: 900, state: 'paid', payment },
  { tenantId: 'acme', id: 'i3', customerId: 'c1', euros: 70, state: 'open' },
]

function crm({ method, id, body, rows }) {
  if (id === 'search')
    return rows.filter(({ name, email }) => `${name} ${email}`.toLowerCase().includes(body.text.toLowerCase()))
  const customer = rows.find((row) => row.id === id)
  if (!customer || method === 'GET') return customer
  if (method === 'PATCH') return Object.assign(customer, body)
  customers.splice(customers.indexOf(customer), 1)
  return null
}

function billing({ id, action, query, body, rows }) {
  if (!id) return rows.filter(({ customerId }) => customerId === query.get('customerId'))
  const invoice = rows.find((row) => row.id === id)
  if (!invoice || !action) return invoice
  return Object.assign(invoice, action === 'refunds' ? { state: 'refunded' } : { euros: invoice.euros - body.euros })
}

function serve(answer, table, port) {
  const server = http.createServer(async (req, res) => {
    const send = (status, value) =>
      res.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(value))
    if (req.headers.authorization !== `Bearer ${answer.name}-token`) return send(401, { message: 'Wrong token.' })
    const { pathname, searchParams: query } = new URL(req.url, 'http://127.0.0.1')
    const rows = table.filter(({ tenantId }) => tenantId === query.get('tenantId'))
    const body = JSON.parse((await text(req)) || '{}')
    const [, , id, action] = pathname.split('/')
    const result = answer({ method: req.method, id, action, query, body, rows })
    if (result === undefined) return send(404, { message: 'There is no such record.' })
    return result === null ? send(204) : send(200, result)
  })
  server.listen(process.env.PORT ?? port, '127.0.0.1', () =>
    console.log(`${answer.name}=http://127.0.0.1:${server.address().port}`),
  )
}

serve(crm, customers, 4101)
serve(billing, invoices, 4102)
