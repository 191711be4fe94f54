// The inspector of a small clinic, in front of a real backend.
import { spawn } from 'node:child_process'
import { once } from 'node:events'
import fs from 'node:fs'
import http from 'node:http'
import os from 'node:os'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { afterAll, beforeAll, beforeEach, expect, onTestFinished } from 'vitest'
import { newPage } from './browser.js'
import { xBin } from './commands.js'
import { documentWith } from './compile.js'
import { json, operation, param, ref, text } from './desk.js'
import { repoRoot, writeFiles } from './files.js'

const petId = param('petId', 'path', { example: 'example-id' })
const optional = (name, schema) => param(name, 'query', { required: false, schema })
const onPet = (id, summary, parameters, body, reply = ref('Pet')) => ({
  ...operation(id, parameters, body, json(reply)),
  summary,
})

export const REX = { id: 'p7', name: 'rex', nickname: null }

export function clinic(url, { moods = ['calm', ' very  shy '], paths = {} } = {}) {
  const visit = [
    petId,
    optional('weight', { type: 'integer' }),
    optional('note', text),
    optional('mood', { type: 'string', enum: moods }),
  ]
  const Pet = {
    type: 'object',
    properties: { id: text, name: text, nickname: { type: ['string', 'null'] }, ssn: text },
  }
  const own = {
    '/pets': {
      get: onPet('listPets', 'List pets', [], undefined, { type: 'array', items: ref('Pet') }),
      post: onPet('admitPet', 'Admit a pet', [], ref('Pet')),
    },
    '/pets/{petId}': {
      get: onPet('getPet', 'Read a pet', [petId]),
      patch: onPet('weighPet', 'Weigh a pet', visit),
      delete: onPet('deletePet', 'Discharge a pet', [petId]),
    },
    '/pets/{petId}/insured': { put: onPet('insure', '修改保险状态', [petId], { type: ['boolean', 'null'] }) },
    '/status': { get: { ...operation('status', [], undefined, {}), servers: [{ url: `${url}/elsewhere` }] } },
  }
  const components = { schemas: { Pet }, securitySchemes: { bearer: { type: 'http', scheme: 'bearer' } } }
  return documentWith({ ...own, ...paths }, { servers: [{ url }], components, security: [{ bearer: [] }] })
}

/** For all the tests of a file. `answer` may be replaced in a test, and `seen` holds that test's requests. */
export function sharedBackend() {
  const api = { url: '', seen: [], answer: undefined, sent: () => api.seen.map(({ line }) => line) }
  const server = http.createServer(async (req, res) => {
    const body = Buffer.concat(await req.toArray()).toString()
    const request = { line: `${req.method} ${req.url} ${body}`.trim(), url: req.url, headers: req.headers }
    api.seen.push(request)
    const { status = 200, headers, json = REX } = (await api.answer?.(request)) ?? {}
    res.writeHead(status, { 'content-type': 'application/json', ...headers }).end(JSON.stringify(json))
  })
  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening')
    api.url = `http://127.0.0.1:${server.address().port}`
  })
  beforeEach(() => void Object.assign(api, { seen: [], answer: undefined }))
  afterAll(() => void server.close().closeAllConnections())
  return api
}

/** Runs Node in a new folder with these files, until it has printed the inspector's address. */
export async function startInspector(files, args = [xBin, 'inspect'], env = {}) {
  const cwd = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'x-cli-test-')))
  writeFiles(cwd, files)
  const child = spawn(process.execPath, args, { cwd, env: { ...process.env, NO_COLOR: '1', ...env } })
  const closed = once(child, 'close')
  let said = ''
  const url = await new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        said += chunk
        const [address] = said.match(/http:\S+__x-cli\//) ?? []
        if (address) resolve(address)
      })
    }
    closed.then(() => reject(new Error(said)))
  })
  async function stop() {
    child.kill()
    await closed
    fs.rmSync(cwd, { recursive: true, force: true, maxRetries: 3 })
  }
  return { url, cwd, stop, child, ended: closed.then(() => said) }
}

const plugin = pathToFileURL(path.join(repoRoot, 'packages/unplugin-x-cli/dist/vite.js'))
const vite = `
  const { createServer } = await import('${import.meta.resolve('vite')}')
  const { default: xCli } = await import('${plugin}')
  const server = await createServer({ plugins: [xCli()], server: { host: '127.0.0.1', port: 0 } })
  await server.listen()
  server.printUrls()`
/** Node's arguments for a Vite dev server with the plugin. */
export const viteArguments = ['--input-type=module', '-e', vite]

/** One for all the tests of a file. */
export function sharedInspector(filesOf, args, env) {
  const inspector = {}
  beforeAll(async () => void Object.assign(inspector, await startInspector(filesOf(), args, env)))
  afterAll(() => inspector.stop?.())
  return inspector
}

export const configOf = (options) => ({ 'x-cli.config.mjs': `export default ${JSON.stringify(options, null, 2)}` })

/** Opens a page of the inspector. The test fails if that throws, or asks another server for anything. */
export async function open({ url }, fragment = '', options = {}) {
  const page = await newPage({ permissions: ['clipboard-read', 'clipboard-write'], ...options })
  page.setDefaultTimeout(40_000)
  const faults = []
  page.on('pageerror', (error) => faults.push(error))
  page.on('request', (request) => request.url().startsWith(url) || faults.push(request.url()))
  onTestFinished(() => void expect(faults).toEqual([]))
  await page.goto(url + fragment)
  await page.locator('main :is(h1, h2)').first().waitFor()
  const textOf = (selector) => async () => (await page.locator(selector).allInnerTexts()).join('\n')
  const button = (name) => page.getByRole('button', { name, exact: true })
  const field = (name) => page.locator(`[id="argument-${name}"]`)
  /** Does something that makes a call, and waits until the page has its answer. */
  async function calling(action) {
    await Promise.all([page.waitForResponse((response) => response.request().method() === 'POST'), action()])
    await page.locator('[type=submit][aria-disabled=false]').waitFor()
  }
  async function choose(summary) {
    await page.locator('aside a', { hasText: summary }).click()
    await page.locator('.lead', { hasText: summary }).waitFor()
  }
  const goTo = (name) => page.getByRole('navigation').getByRole('link', { name }).click()
  return {
    page,
    textOf,
    button,
    field,
    calling,
    choose,
    goTo,
    send: () => calling(() => page.locator('[type=submit]').click()),
  }
}

/** Holds back the page's requests that match, until the function that it gives is called. */
export async function holdBack(page, pattern) {
  let release
  const released = new Promise((resolve) => {
    release = resolve
  })
  await page.route(pattern, (route) => released.then(() => route.continue()).catch(() => {}))
  return release
}
