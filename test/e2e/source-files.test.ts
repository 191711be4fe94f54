// The executors of GraphQL and MCP, which only a skill with that source carries.
import fs from 'node:fs'
import path from 'node:path'
import { pathToFileURL } from 'node:url'
import { execa } from 'execa'
import { unzipSync } from 'fflate'
import { expect, test } from 'vitest'
import { BLOG, startBlog } from '../support/blog.js'
import { filesIn, fixture, readFiles, readJson, readText, repoRoot } from '../support/files.js'
import { machine } from '../support/hosts.js'
import { builtProject, officialServer } from '../support/upstream.js'

/** Texts that survive minifying: of the selection writer, the request, the judge and the walk. */
const GRAPHQL_CODE = [
  'A named operation can',
  'operationName',
  'nothing shows that it was done',
  'hasNextPage endCursor',
]
/** Of the call, its result and the sessions. */
const MCP_CODE = ['This host cannot reach MCP servers', 'The server also sent', 'had its call cancelled']
const findIn = (text, codes) => codes.filter((code) => text.includes(code))
const listExecutors = (files) => files.flatMap((file) => file.match(/x-cli-(graphql|mcp)\.mjs$/)?.[1] ?? [])

test('a skill and a client of an OpenAPI document carry the code of neither', async () => {
  const { cwd, skill } = await builtProject({ openapi: fixture('petstore/openapi.yaml'), client: 'api' })
  const texts = [path.join(skill, 'scripts'), path.join(cwd, 'api')].flatMap((dir) => Object.values(readFiles(dir)))
  expect(findIn(texts.join(), [...GRAPHQL_CODE, ...MCP_CODE])).toEqual([])
  expect(listExecutors(filesIn(skill))).toEqual([])
})

test('a skill of an MCP server carries its executor alone', async () => {
  const { skill } = await builtProject({ mcp: officialServer('filesystem', {}, '.') })
  expect(listExecutors(filesIn(skill))).toEqual(['mcp'])
  expect(findIn(readText(skill, 'scripts/x-cli-mcp.mjs'), MCP_CODE)).toEqual(MCP_CODE)
})

test('a GraphQL skill carries its executor when built, packed and installed, and loads it for a call', async () => {
  const config = { name: 'blog', graphql: 'blog.graphql', baseUrl: (await startBlog()).api.url, pack: 'packed' }
  const user = machine({ 'blog.graphql': BLOG, 'x-cli.config.mjs': `export default ${JSON.stringify(config)}` })
  await user.run(['emit'])
  const built = path.join(user.project, 'dist/skills/anthropic/blog')
  expect(findIn(readText(built, 'scripts/x-cli-graphql.mjs'), GRAPHQL_CODE)).toEqual(GRAPHQL_CODE)
  const archives = filesIn(path.join(user.project, 'packed'))
    .filter((name) => /\.(zip|mcpb)$/.test(name))
    .map((name) => fs.readFileSync(path.join(user.project, 'packed', name)))
  expect(archives.map((bytes) => listExecutors(Object.keys(unzipSync(bytes))))).toEqual(Array(3).fill(['graphql']))

  await user.install('--agent', 'claude')
  const installed = path.join(user.project, '.claude/skills/blog')
  const api = (dir, words, input) => execa(process.execPath, [path.join(dir, 'scripts/api.mjs'), ...words], { input })
  expect((await api(installed, ['run'], "return (await api.posts.all({ _select: ['id'] })).length")).stdout).toMatch(
    /^23/,
  )
  fs.rmSync(path.join(built, 'scripts/x-cli-graphql.mjs'))
  expect((await api(built, ['describe', 'post'])).stdout).toContain('_select')
  await expect(api(built, ['call', 'post', 'id=1'])).rejects.toThrow('x-cli-graphql.mjs')
})

test('x-cli-serve and both builds of the library bring the executor themselves', async () => {
  const baseUrl = (await startBlog()).api.url
  const { skill, serve } = await builtProject({ graphql: 'blog.graphql', baseUrl }, { 'blog.graphql': BLOG })
  fs.rmSync(path.join(skill, 'scripts'), { recursive: true })
  const args = { id: '2', _select: ['title'] }
  expect((await serve().call('post', args)).data).toEqual({ title: 'Post 2' })
  for (const entry of ['runtime-node.js', 'portable/runtime.js']) {
    const { createRuntime } = await import(pathToFileURL(path.join(repoRoot, 'packages/x-cli-serve/dist', entry)).href)
    const runtime = createRuntime({ skill: readJson(skill, '.x-cli/ir.json') })
    expect((await runtime.call('post', args)).data).toEqual({ title: 'Post 2' })
    await runtime.close()
  }
})

test.each(['x-cli-runtime.mjs', 'x-commands.cjs'])(
  '%s is ASCII, so V8 keeps it at a byte for each character',
  (file) => {
    expect(readText(repoRoot, 'packages/unplugin-x-cli/dist', file).match(/[\u0080-\uffff]+/g)).toBeNull()
  },
)
