import { randomBytes } from 'node:crypto'
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { backend, listen } from '../../../../test/support/backend.js'
import { scratch } from '../../../../test/support/files.js'
import { failureOf, openBackend } from '../../../../test/support/open-backend.js'

const bytes = randomBytes(300_000)

async function uploading() {
  const root = scratch({
    'in/报告.pdf': bytes,
    'in/auth.yaml': 'version: 1\nheaders: { X-Key: k3y-of-the-test }',
    'in/sub/a': '',
    'in-not/x': 'x',
    secret: 's',
  })
  fs.symlinkSync(path.join(root, 'secret'), path.join(root, 'in/link'))
  const api = await backend()
  const files = [path.join(root, 'in')]
  return { root, ...api, ...(await openBackend({ baseUrl: api.url, files, skillDir: files[0] })) }
}

test('uploads files as multipart, with a length, their names and their types', async () => {
  const { send, seen, root } = await uploading()
  const more = [{ $base64: 'aGk=', filename: 'a.txt' }, { $base64: 'data:image/png;base64,AA\nE=' }]
  await send('postForm', { body: { file: { $file: path.join(root, 'in/报告.pdf') }, more } })
  const form = await new Response(seen[0].bytes, { headers: seen[0].headers }).formData()
  expect(seen[0].headers['content-length']).toBe(String(seen[0].bytes.length))
  expect(Buffer.from(await form.get('file').arrayBuffer()).equals(bytes)).toBe(true)
  expect([...form.values()].map(({ name, type, size }) => [name, type, size])).toEqual([
    ['报告.pdf', 'application/pdf', bytes.length],
    ['a.txt', 'text/plain', 2],
    ['file', 'image/png', 2],
  ])
})

test('uploads a file as the whole body, again on a retry, and finds it by a relative path', async () => {
  const api = await backend(() => ({ status: api.seen.length === 1 ? 503 : 200 }))
  const { send } = await openBackend({ baseUrl: api.url, files: [scratch({ 'a.bin': bytes })] })
  await send('putBytes', { body: { $file: 'a.bin' } })
  expect(api.seen.map((request) => request.bytes.equals(bytes))).toEqual([true, true])
})

test('in JSON, a file goes as base64 and any other $file is data', async () => {
  const { send, seen } = await uploading()
  await send('patchJson', { body: { file: { $file: '报告.pdf' }, data: { $file: 'link' } } })
  expect(JSON.parse(seen[0].text)).toEqual({ file: bytes.toString('base64'), data: { $file: 'link' } })
})

test.each([
  [{ $file: '../secret' }, 'not a file inside'],
  [{ $file: '../in-not/x' }, 'not a file inside'],
  [{ $file: 'link' }, 'not a file inside'],
  [{ $file: 'missing' }, 'not a file inside'],
  [{ $file: 'sub' }, 'not a file inside'],
  [{ $file: 'a\0b' }, 'not a file inside'],
  [{ $file: 'auth.yaml' }, 'credentials'],
  [{ $file: 5 }, 'A file is either'],
  [{ $base64: 'not base64!' }, 'not valid base64'],
])('refuses %j before sending', async (file, words) => {
  const { send, seen } = await uploading()
  const error = await failureOf(send('postForm', { body: { file } }))
  expect(error).toMatchObject({ code: 'INVALID_ARGUMENTS', message: expect.stringContaining(words) })
  expect(seen).toEqual([])
})

test('reads no file without --files, and refuses a folder that is not there', async () => {
  const { send } = await openBackend({ baseUrl: (await backend()).url })
  expect((await failureOf(send('putBytes', { body: { $file: import.meta.filename } }))).message).toContain('--files')
  await expect(openBackend({ files: [path.join(scratch(), 'gone')] })).rejects.toThrow('no such folder')
})

async function downloading(headers, downloads = scratch()) {
  const api = await backend(() => ({ headers: { 'content-type': 'application/zip', ...headers }, body: bytes }))
  return { downloads, ...(await openBackend({ baseUrl: api.url, downloads })) }
}

test('saves a download, and never over another', async () => {
  const { send, downloads } = await downloading({ 'content-disposition': 'attachment; filename=a.tar.gz' })
  const [first, second] = [(await send()).body, (await send()).body]
  expect(first).toEqual({ path: path.join(downloads, 'a.tar.gz'), size: bytes.length, type: 'application/zip' })
  expect(second.path).toBe(path.join(downloads, 'a-2.tar.gz'))
  expect(fs.readFileSync(first.path).equals(bytes)).toBe(true)
})

test.each([
  ['inline', 'things.zip'],
  ['attachment; filename="../../.profile"', 'profile.zip'],
  ['attachment; filename="..\\\\a:b?.zip"', 'a_b_.zip'],
  ['attachment; filename=".."', 'download.zip'],
  ['attachment; filename=NUL.zip', '_NUL.zip'],
  [`attachment; filename="x.zip"; filename*=UTF-8''%E7%8C%AB.zip`, '猫.zip'],
  ['attachment; filename=%E7%8C%AB.zip', '猫.zip'],
  [`attachment; filename="${Buffer.from('猫.zip').toString('latin1')}"`, '猫.zip'],
  [`attachment; filename=${'a'.repeat(300)}.zip`, `${'a'.repeat(56)}.zip`],
])('names the download of %s', async (disposition, name) => {
  const { send, downloads } = await downloading({ 'content-disposition': disposition })
  expect((await send()).body.path).toBe(path.join(downloads, name))
})

test('also gives a small image to the model, and base64 where files are off', async () => {
  const image = { base64: bytes.toString('base64'), mimeType: 'image/png' }
  const saved = await downloading({ 'content-type': 'image/png' })
  expect((await saved.send()).image).toEqual(image)
  const inline = await downloading({ 'content-type': 'image/png' }, false)
  expect(await inline.send()).toMatchObject({ image, body: { filename: 'things.png', base64: image.base64 } })
})

test('leaves no file of a download that broke off', async () => {
  const downloads = scratch()
  const baseUrl = await listen(async (_req, res) => {
    res.writeHead(200, { 'content-type': 'application/zip' }).write(bytes)
    await expect.poll(() => fs.readdirSync(downloads)).toHaveLength(1)
    res.destroy()
  })
  const { send } = await openBackend({ baseUrl, downloads, retries: 0 })
  expect((await failureOf(send())).code).toBe('CONNECTION_FAILED')
  expect(fs.readdirSync(downloads)).toEqual([])
})

test.each([{}, { 'content-type': 'text/plain' }])('bytes with %j are a download, and text is not', async (headers) => {
  const baseUrl = await listen((req, res) => res.writeHead(200, headers).end(req.method === 'GET' ? bytes : '猫'))
  const { send } = await openBackend({ baseUrl, downloads: scratch() })
  expect(fs.readFileSync((await send()).body.path).equals(bytes)).toBe(true)
  expect((await send('create')).body).toBe('猫')
})
