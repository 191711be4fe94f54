import path from 'node:path'
import { build } from 'esbuild'
import { expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { newPage } from '../support/browser.js'
import { DEPOT, writeClient } from '../support/client.js'
import { documentWith } from '../support/compile.js'

test("a page calls its own origin through the document's relative server", async () => {
  const entryPoints = [path.join(await writeClient(DEPOT), 'index.ts')]
  const { outputFiles } = await build({ entryPoints, bundle: true, globalName: 'depot', write: false })
  const server = await backend(({ url }) => {
    if (url.startsWith('/v1/crates?')) return { status: 307, headers: { location: '/moved' } }
    if (url === '/moved') return { body: '[{"id":9007199254740993}]' }
    return { body: '<title>Depot</title>', headers: { 'content-type': 'text/html' } }
  })
  const page = await newPage()
  await page.goto(server.url)
  await page.addScriptTag({ content: outputFiles[0].text })

  const results = await page.evaluate(async () => {
    const api = globalThis.depot.createClient({ auth: { key: 'k' } })
    const [{ id }] = (await api.cratesList({ q: { floors: [1] } })).data
    await api.putPhoto({ id, body: { photo: new File(['png'], '猫.png') } })
    return [String(id), await (await api.下载照片({ id })).data.text()]
  })

  expect(results).toEqual(['9007199254740993', '<title>Depot</title>'])
  const { url, headers, bytes } = server.seen.find(({ method }) => method === 'PUT')
  const photo = (await new Response(bytes, { headers }).formData()).get('photo')
  expect([url, headers['x-key'], photo.name]).toEqual(['/v1/crates/9007199254740993/photo', 'k', '猫.png'])
})

test('a cookie that the browser would drop is refused', async () => {
  const parameters = [{ name: 'shop', in: 'cookie', schema: { type: 'string' } }]
  const api = documentWith({ '/cart': { get: { operationId: 'cart', parameters, responses: {} } } })
  const entryPoints = [path.join(await writeClient(api), 'index.ts')]
  const { outputFiles } = await build({ entryPoints, bundle: true, globalName: 'shop', write: false })
  const server = await backend(() => ({
    body: '<p>',
    headers: { 'content-type': 'text/html', 'set-cookie': 'shop=a' },
  }))
  const page = await newPage()
  await page.goto(server.url)
  await page.addScriptTag({ content: outputFiles[0].text })

  const results = await page.evaluate(() => {
    const { cart } = globalThis.shop.createClient({ baseUrl: '/' })
    return Promise.all(['a', '', 'b'].map((shop) => cart({ shop }).then(({ status }) => status, String)))
  })

  expect(results).toEqual([200, 200, expect.stringContaining('A browser sends its own cookie header')])
  expect(server.seen.filter(({ url }) => url === '/cart').map(({ headers }) => headers.cookie)).toEqual([
    'shop=a',
    'shop=a',
  ])
})
