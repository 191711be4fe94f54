// The commands of the GitHub Actions example, in a fresh clone of a NestJS project that `x init` set up.
import fs from 'node:fs'
import path from 'node:path'
import { expect, test } from 'vitest'
import { parse } from 'yaml'
import { filesIn, readText, repoRoot, scratch, writeFiles } from '../support/files.js'
import { pack, run } from '../support/packed.js'

const { build } = parse(readText(repoRoot, 'examples/github-actions/skills.yml')).jobs
const sh = (cwd, command) => run(cwd, 'sh', ['-c', command])
const edit = (root, file, from, to) => writeFiles(root, { [file]: readText(root, file).replace(from, to) })
const commit = (root) => sh(root, 'git add -A && git -c user.name=a -c user.email=a@example.com commit -qm change')

/** Runs the steps for a pull request of the last commit, as the runner would, until one fails. */
async function runSteps(root, steps) {
  const runner = scratch({ path: '', summary: '' })
  const BASE = (await sh(root, 'git rev-parse HEAD~')).stdout
  const files = { GITHUB_PATH: path.join(runner, 'path'), GITHUB_STEP_SUMMARY: path.join(runner, 'summary') }
  let output = ''
  for (const step of steps.filter((each) => each.run)) {
    const PATH = [...readText(runner, 'path').split('\n').filter(Boolean), process.env.PATH].join(path.delimiter)
    const flags = step.shell === 'bash' ? ['-eo', 'pipefail'] : ['-e']
    const options = {
      env: { ...files, npm_config_prefer_offline: 'true', PATH, ...(step.env?.BASE && { BASE }) },
      preferLocal: false,
      reject: false,
    }
    const { all, failed } = await run(root, 'bash', [...flags, '-c', step.run], options)
    output += all
    if (failed) return { output, failed: step.name ?? step.run, summary: readText(runner, 'summary') }
  }
  return { output, failed: undefined, summary: readText(runner, 'summary') }
}

test('a pull request passes, and fails where it breaks a job', async () => {
  const root = scratch()
  fs.cpSync(path.join(repoRoot, 'examples/nestjs'), root, { recursive: true })
  fs.cpSync(await pack('unplugin-x-cli'), path.join(root, 'plugin.tgz'))
  for (const file of ['x-cli.config.mjs', 'src/openapi.ts']) fs.rmSync(path.join(root, file))
  edit(root, 'package.json', /"scripts": \{.*?\}/s, '"scripts": { "build": "nest build" }')
  await sh(root, 'git init -q && npm install -D ./plugin.tgz && x init --write')
  edit(root, 'x-cli.config.mjs', 'lean:', "jobs: 'jobs/*.yaml', lean:")
  writeFiles(root, {
    '.gitignore': 'node_modules\ndist\n',
    'jobs/add.yaml': `name: add a book
solution: "await api['POST /api/books']({ body: { title: 'Emma', author: 'Austen' } })"
writes: { POST /api/books: 1 }
check: "return (await api['GET /api/books'].all({ author: 'Austen' })).length === 1"`,
  })
  await commit(root)

  edit(root, 'src/book.dto.ts', 'author!: string', 'author!: string\n  isbn?: string')
  await commit(root)
  const clone = scratch()
  await run(clone, 'git', ['clone', '-q', root, '.'])
  const widened = await runSteps(clone, build.steps)
  expect(widened.failed, widened.output).toBeUndefined()
  expect([widened.output, widened.summary]).toEqual([
    expect.stringContaining('add a book'),
    expect.stringContaining('isbn'),
  ])
  expect(filesIn(path.join(clone, 'dist/archives')).join()).toMatch(/\.mcpb.*\.zip/)

  edit(clone, 'src/books.controller.ts', "'books'", "'volumes'")
  const afterInstall = build.steps.filter((step) => step.run !== 'npm ci')
  expect(await runSteps(clone, afterInstall)).toMatchObject({
    failed: 'Run the jobs against the mock',
    output: expect.stringContaining('jobs/add.yaml'),
  })
})
