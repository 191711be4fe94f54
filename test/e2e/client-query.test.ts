// A client's TanStack Query options and validators, with their real consumers, under tsc, `x emit` and bundlers.
import fs from 'node:fs'
import path from 'node:path'
import { InfiniteQueryObserver, MutationObserver, QueryClient } from '@tanstack/query-core'
import { asSchema } from 'ai'
import { buildSync } from 'esbuild'
import { execa } from 'execa'
import { describe, expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { bundle, project, runNode } from '../support/bundlers.js'
import { writeClient } from '../support/client.js'
import { x } from '../support/commands.js'
import { documentWith } from '../support/compile.js'
import { filesIn, fixture, repoRoot, scratch, writeFiles } from '../support/files.js'
import { blocksOf } from '../support/manual.js'
import { contentOf } from '../support/operation.js'

const json = (schema) => contentOf({ 'application/json': schema })
const parameter = (name, type, place = 'query') => ({ name, in: place, required: place === 'path', schema: { type } })
const task = { $ref: '#/components/schemas/Task' }
const properties = { id: { type: 'string', readOnly: true }, title: { type: 'string' } }

const DOCUMENT = {
  ...documentWith({
    '/tasks': {
      get: {
        operationId: 'listTasks',
        parameters: [
          parameter('page', 'integer'),
          parameter('size', 'integer'),
          parameter('X-Pass', 'string', 'header'),
        ],
        responses: { 200: json({ type: 'array', items: task }) },
      },
      post: {
        operationId: 'createTask',
        requestBody: { required: true, ...json(task) },
        responses: { 201: json(task) },
      },
    },
    '/tasks/{id}': {
      get: { operationId: 'getTask', parameters: [parameter('id', 'string', 'path')], responses: { 200: json(task) } },
    },
  }),
  components: { schemas: { Task: { type: 'object', required: ['id', 'title'], properties } } },
}
const BOTH = { dir: 'api', validators: true, query: true }

const importClient = async (file = 'index.ts') =>
  import(path.join(await writeClient(DOCUMENT, scratch(), { client: BOTH }), file))

describe('TanStack Query', () => {
  test('a query is cached until a key invalidates it, and a failure throws', async () => {
    const { listTasksQuery, listTasksQueryKey, createTaskMutation, getTaskQuery } = await importClient()
    const stored = []
    const { url } = await backend(({ method, url, text }) => {
      if (method === 'POST') return { status: 201, json: stored[stored.push(JSON.parse(text)) - 1] }
      return url.startsWith('/tasks/') ? { status: 404 } : { json: stored }
    })
    const [client, cache] = [{ baseUrl: url }, new QueryClient({ defaultOptions: { queries: { staleTime: 60_000 } } })]
    const list = () => cache.fetchQuery(listTasksQuery(client, { page: 1 }))
    expect(await list()).toEqual([])
    const mutation = new MutationObserver(cache, createTaskMutation(client))
    expect(await mutation.mutate({ body: { title: 'a' } })).toEqual({ title: 'a' })
    expect(await list()).toEqual([])
    await cache.invalidateQueries({ queryKey: listTasksQueryKey(client) })
    expect(await list()).toEqual([{ title: 'a' }])
    await expect(cache.fetchQuery(getTaskQuery(client, { id: '7' }))).rejects.toMatchObject({ status: 404 })
  })

  test('cancelling a query aborts its request', async () => {
    const { getTaskQuery } = await importClient()
    const [cache, signals] = [new QueryClient(), []]
    const fetch = (_url, { signal }) => new Promise(() => signals.push(signal))
    void cache.prefetchQuery(getTaskQuery({ baseUrl: 'http://127.0.0.1', fetch }, { id: '7' }))
    await expect.poll(() => signals.length).toBe(1)
    await cache.cancelQueries()
    expect(signals[0].aborted).toBe(true)
  })

  test('keys tell backends, callers and arguments apart, and hold no credential', async () => {
    const { listTasksQueryKey: key } = await importClient()
    const keys = ['hidden1', 'hidden2'].flatMap((secret, at) => [
      key({ baseUrl: `http://ada:${secret}@127.0.0.1:${at}` }),
      key({ baseUrl: `/api?key=${secret}` }),
      key({ auth: secret }),
      key({ auth: { username: `user${at}`, password: secret } }),
      key({ headers: { 'X-Tenant': secret } }),
      key({}, { 'X-Pass': secret }),
      key({}, { body: [{ accessToken: secret }] }),
      key({}, { page: 2n ** 60n + BigInt(at) }),
      key({}, { body: new Blob([secret]) }),
    ])
    expect(new Set(keys.map((each) => JSON.stringify(each))).size).toBe(keys.length)
    expect(JSON.stringify(keys)).not.toContain('hidden')
  })

  async function observe(answer, size = 2) {
    const { listTasksInfiniteQuery } = await importClient()
    const { url, seen } = await backend((request) =>
      answer(new URL(request.url, 'http://127.0.0.1').searchParams.get('page')),
    )
    const options = { ...listTasksInfiniteQuery({ baseUrl: url }, { size, 'X-Pass': 'hidden' }), retry: false }
    return { observer: new InfiniteQueryObserver(new QueryClient(), options), options, seen }
  }
  async function readOn(observer, first) {
    let result = first
    while (result.hasNextPage && !result.error) result = await observer.fetchNextPage()
    expect(JSON.stringify(result.data)).not.toContain('hidden')
    expect(result.data.pages.map(({ data }) => data)).toEqual(result.data.pages.map(({ items }) => items))
    return { ids: result.data.pages.flatMap(({ items }) => items.map(({ id }) => id)).join(''), error: result.error }
  }
  async function readPages(answer, size = 2) {
    const { observer } = await observe(answer, size)
    return readOn(observer, await observer.refetch())
  }
  const rows = (page) => [...'abcde'].slice(page * 2, page * 2 + 2).map((id) => ({ id }))

  test.each([0, 1])('an infinite query reads each item once, where pages count from %i', async (first) => {
    const answer = (page) => ({ json: rows(Math.max(0, (page ?? first) - first)) })
    expect(await readPages(answer)).toEqual({ ids: 'abcde', error: null })
  })

  const pageOf = (all, page, size) => all.slice(((page ?? 1) - 1) * size, (page ?? 1) * size)
  const toRows = (ids) => [...ids].map((id) => ({ id }))

  test.each([3, 7, 25, 32])('an infinite query goes on where the backend caps its pages at %i', async (cap) => {
    const ids = Array.from({ length: 70 }, (_, at) => `t${at}`)
    const answer = (page) => ({ json: pageOf(toRows(ids), page, cap) })
    expect(await readPages(answer, 100)).toEqual({ ids: ids.join(''), error: null })
  })

  test.each([
    ['an empty page', { json: [] }],
    ['the same page', { json: toRows('abc') }],
    ['a 404', { status: 404 }],
  ])('a short page is the last only after %s, and then offers no next', async (_name, past) => {
    const { observer, seen } = await observe((page) => (page ? past : { json: toRows('abc') }), 100)
    expect(await observer.refetch()).toMatchObject({ hasNextPage: false, data: { pages: [{ items: toRows('abc') }] } })
    expect(seen.length).toBeGreaterThan(1)
  })

  test('an infinite query with a total takes one request for each page, and has one page for an empty list', async () => {
    let all = toRows('abcde')
    const { observer, seen } = await observe((page) => ({
      json: { items: pageOf(all, page, 2), page: Number(page ?? 1), total: all.length },
    }))
    await observer.refetch()
    expect(seen).toHaveLength(1)
    await observer.fetchNextPage()
    expect([(await observer.fetchNextPage()).hasNextPage, seen.length]).toEqual([false, 3])
    all = []
    expect((await observer.refetch()).data.pages).toEqual([
      { items: [], data: { items: [], page: 1, total: 0 }, next: null },
    ])
  })

  test('an infinite query goes on after a failure', async () => {
    let isDown = false
    const { observer } = await observe((page) =>
      isDown ? { status: 500 } : { json: pageOf(toRows('abcde'), page, 2) },
    )
    await observer.refetch()
    isDown = true
    expect((await observer.fetchNextPage()).error).toMatchObject({ status: 500 })
    isDown = false
    expect(await readOn(observer, await observer.fetchNextPage())).toEqual({ ids: 'abcde', error: null })
  })

  test.each([
    ['is as it was', 'abcdefg', { ids: 'abcdefg', error: null }],
    ['has a new first item', 'zabcdefg', { ids: 'abcdefg', error: null }],
    ['has lost its first item', 'bcdefg', { ids: 'abcdefg', error: null }],
    ['has lost the place', 'abcefg', { ids: 'abcd', error: { code: 'PAGING_FAILED' } }],
  ])('stored pages are continued in another process, where the list %s', async (_name, later, expected) => {
    let all = toRows('abcdefg')
    const answer = (page) => ({ json: pageOf(all, page, 2) })
    const [before, after] = [await observe(answer), await observe(answer)]
    await before.observer.refetch()
    const initialData = JSON.parse(JSON.stringify((await before.observer.fetchNextPage()).data))
    all = toRows(later)
    const observer = new InfiniteQueryObserver(new QueryClient(), { ...after.options, initialData })
    expect(await readOn(observer, observer.getCurrentResult())).toMatchObject(expected)
  })

  test('an infinite query fails where the backend ignores the page, or ends before its total', async () => {
    expect(await readPages(() => ({ json: rows(0) }))).toMatchObject({
      ids: 'ab',
      error: { message: expect.stringContaining('same items') },
    })
    const short = await readPages((page) => ({ json: page ? [] : rows(0), headers: { 'x-total-count': '9' } }))
    expect(short).toMatchObject({ ids: 'ab', error: expect.any(Error) })
  })
})

test('the AI SDK takes a validator as a Standard Schema', async () => {
  const { validate } = asSchema((await importClient('validators.ts')).TaskInputValidator)
  expect(await validate({ title: 'a' })).toEqual({ success: true, value: { title: 'a' } })
  expect((await validate({})).error.cause).toEqual([{ message: 'is required', path: ['title'] }])
})

const CALLS = `import { InfiniteQueryObserver, MutationObserver, QueryClient } from '@tanstack/query-core'
import type { StandardSchemaV1 } from '@modelcontextprotocol/server'
import { createTaskMutation, getTaskQuery, listTasksInfiniteQuery, listTasksQueryKey, type Task } from './api/index.js'
import { GetTaskReplyValidator, TaskInputValidator } from './api/validators.js'

const cache = new QueryClient()
export const options = getTaskQuery({}, { id: 'a' })
export const task: Task = await cache.fetchQuery(options)
export const added: Task = await new MutationObserver(cache, createTaskMutation({})).mutate({ body: { title: 'a' } })
export const infinite = listTasksInfiniteQuery({})
const { data } = await new InfiniteQueryObserver(cache, infinite).fetchNextPage()
export const items: Task[] | undefined = data?.pages.flatMap((page) => page.items)
await cache.invalidateQueries({ queryKey: listTasksQueryKey({}) })
export const schema: StandardSchemaV1<Task> = GetTaskReplyValidator
// @ts-expect-error
export const other: StandardSchemaV1<Task> = TaskInputValidator
// @ts-expect-error
export const typo = (await cache.fetchQuery(options)).titel
// @ts-expect-error
getTaskQuery({})
// @ts-expect-error
new MutationObserver(cache, createTaskMutation({})).mutate({ body: { title: 7 } })
`

test('right uses compile, and wrong ones do not', async () => {
  const flags = 'strict noUnusedLocals declaration exactOptionalPropertyTypes erasableSyntaxOnly skipLibCheck'.split(
    ' ',
  )
  const compilerOptions = { ...Object.fromEntries(flags.map((flag) => [flag, true])), module: 'nodenext', types: [] }
  const dir = scratch({ 'package.json': { type: 'module' }, 'tsconfig.json': { compilerOptions }, 'calls.ts': CALLS })
  fs.symlinkSync(path.join(repoRoot, 'node_modules'), path.join(dir, 'node_modules'), 'junction')
  await writeClient(DOCUMENT, path.join(dir, 'api'), { client: BOTH })
  for (const name of ['client/openapi.yaml', ...fs.readdirSync(fixture('awkward')).map((each) => `awkward/${each}`)])
    await writeClient(fixture(name), path.join(dir, name), { client: BOTH })
  writeFiles(dir, {
    'a.graphql': 'type Query { names(first: Int): [String] } type Mutation { add(name: String!): ID }',
  })
  await writeClient(undefined, path.join(dir, 'graphql'), { graphql: path.join(dir, 'a.graphql'), client: BOTH })
  const { stdout, exitCode } = await execa('tsc', ['--project', dir, '--noEmit'], { preferLocal: true, reject: false })
  expect([stdout, exitCode]).toEqual(['', 0])
})

test('a bundle holds only the validators and options that it imports', async () => {
  const resolveDir = await writeClient(DOCUMENT, scratch(), { client: BOTH })
  const bundled = (contents) =>
    buildSync({ stdin: { contents, resolveDir }, bundle: true, format: 'esm', write: false }).outputFiles[0].text
  expect(bundled("export { GetTaskArgsValidator } from './validators.ts'")).not.toMatch(/title|X-Pass|require\(/)
  expect(bundled("export { getTask } from './index.ts'")).not.toMatch(/queryKey|mutationKey|digestValue/)
})

test('x emit writes what its flags ask for, and --client keeps the settings of a config file', async () => {
  const cwd = scratch({ 'openapi.json': DOCUMENT })
  await x(['emit', 'openapi.json', '--client', 'a', '--client-validators'], { cwd, reject: true })
  const config = { openapi: '../openapi.json', formats: [], client: BOTH }
  writeFiles(cwd, { 'sub/x-cli.config.mjs': `export default ${JSON.stringify(config)}` })
  for (const flags of [[], ['--client', 'b']])
    await x(['emit', '--config', 'sub/x-cli.config.mjs', ...flags], { cwd, reject: true })
  expect(filesIn(cwd).filter((file) => file.endsWith('validators.ts'))).toEqual(
    ['a', 'b', 'sub/api'].map((dir) => `${dir}/validators.ts`),
  )
})

async function runUnderPlugin(main, options) {
  const root = project({ 'openapi.json': DOCUMENT, 'main.js': main })
  const script = `const { build } = await import('esbuild')
    await build({ entryPoints: ['main.js'], bundle: true, format: 'esm', platform: 'node', outdir: 'dist', plugins,
      external: ['x-cli-serve'] })`
  expect(await bundle(root, 'esbuild', [{ formats: [], ...options }], { script }).ended).toMatchObject({ exitCode: 0 })
  const serve = path.join(root, 'node_modules/x-cli-serve')
  if (!fs.existsSync(serve)) fs.symlinkSync(path.join(repoRoot, 'packages/x-cli-serve'), serve, 'junction')
  return runNode(['dist/main.js'], root).ended
}

test("the manual's unit test passes", async () => {
  const { text } = blocksOf('docs/reference/client.md').find(({ text }) => text.includes('createMockFetch'))
  const result = await runUnderPlugin(text, { name: 'tasks', openapi: 'openapi.json' })
  expect(result).toMatchObject({ exitCode: 0, stderr: '' })
})

test('each of several APIs has its own settings, keys, validators and mock', async () => {
  const main = `import * as a from '#x-cli/two/a'
    import * as b from '#x-cli/two/b'
    import { TaskValidator } from '#x-cli/two/b/validators'
    import skill from '#x-cli/two/skill'
    import { createMockFetch } from 'x-cli-serve/runtime'
    const task = await b.getTaskQuery({ baseUrl: '/', fetch: createMockFetch(skill, 'b') }, { id: 'x' }).queryFn({})
    console.log(a.getTaskQueryKey({})[0], b.getTaskQueryKey({})[0], TaskValidator['~standard'].validate(task).value.id)`
  const apis = {
    a: { openapi: 'openapi.json' },
    b: { openapi: 'openapi.json', client: { dir: 'b', validators: true } },
  }
  const result = await runUnderPlugin(main, { name: 'two', apis, client: { dir: 'api', query: true } })
  expect(result).toMatchObject({ exitCode: 0, stdout: 'two/a two/b x' })
})
