import { fillPath, pickPathValues, plainClient, range, readPages } from './measure.js'

export async function logInToSuperset(url, password) {
  const login = { username: 'demo', password, provider: 'db' }
  const { access_token } = await plainClient(url)('POST', '/api/v1/security/login', login)
  const authorization = `Bearer ${access_token}`
  const csrf = await fetch(`${url}/api/v1/security/csrf_token/`, { headers: { authorization } })
  const cookie = csrf.headers.get('set-cookie').split(';')[0]
  return plainClient(url, { authorization, cookie, 'x-csrftoken': (await csrf.json()).result })
}

/** A page holds 20 or 25 rows by default. */
export async function seedSuperset(send) {
  for (const n of range(27)) {
    const day = new Date(Date.UTC(2026, 2, 1, n * 7)).toISOString()
    await send('POST', '/api/v1/dashboard/', { dashboard_title: `Board ${n}`, published: n % 3 === 0 })
    await send('POST', '/api/v1/css_template/', { template_name: `Style ${n}`, css: n % 2 ? 'a {}' : '' })
    await send('POST', '/api/v1/annotation_layer/', { name: `Layer ${n}`, descr: 'Releases' })
    await send('POST', '/api/v1/annotation_layer/1/annotation/', {
      short_descr: `Note ${n}`,
      start_dttm: day,
      end_dttm: day,
    })
    await send('POST', '/api/v1/saved_query/', { label: `Query ${n}`, schema: `schema${n}`, sql: 'SELECT 1' })
    await send('POST', '/api/v1/tag/', { name: `tag${n}`, objects_to_tag: [] })
  }
}

/** Each GET whose `result` is a list, but for the one that asks Slack. */
export async function listSuperset(send) {
  const document = await send('GET', '/api/v1/_openapi')
  const { ids } = await send('GET', '/api/v1/dashboard/')
  const resolve = (node) => (node?.$ref ? document.components.schemas[node.$ref.split('/').at(-1)] : node)
  return Object.entries(document.paths).flatMap(([path, { get }]) => {
    const schema = resolve(get?.responses[200]?.content?.['application/json']?.schema)
    const column_name = path.includes('/distinct/') ? 'schema' : 'created_by'
    const values = pickPathValues(path, { pk: 1, id_or_slug: String(ids[0]), column_name })
    const isListing = schema?.type === 'array' || schema?.properties?.result?.type === 'array'
    if (!values || !isListing || path.includes('slack')) return []
    // Each request adds to the log, so only a part of it that stays the same can be compared.
    const q = path === '/api/v1/log/' ? { filters: [{ col: 'action', opr: 'ew', value: '.post' }] } : undefined
    const readPage = async (page) => {
      const query = new URLSearchParams({ q: JSON.stringify({ ...q, page, page_size: 100 }) })
      const reply = await send('GET', `${fillPath(path, values)}?${query}`)
      return reply.result ?? Object.values(reply).find(Array.isArray)
    }
    return { route: `GET ${path}`, args: { ...values, q }, readTruth: () => readPages(readPage) }
  })
}
