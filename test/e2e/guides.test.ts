// Follows the README and each guide from top to bottom, as a reader would.
import fs from 'node:fs'
import path from 'node:path'
import { execaSync } from 'execa'
import { describe, expect, test } from 'vitest'
import { backend } from '../support/backend.js'
import { project } from '../support/bundlers.js'
import { emit, x } from '../support/commands.js'
import { documentWith } from '../support/compile.js'
import { repoRoot, scratch, writeFiles } from '../support/files.js'
import { blocksOf, commandsOf, PAGES, pageText } from '../support/manual.js'
import { freePort, terminal } from '../support/terminal.js'

const START = 'docs/getting-started.md'
const PORTS = ['3000', '4010', '8080']
const hasCurl = !execaSync('curl', ['--version'], { reject: false }).failed

/** What a page tells its reader to do: save a file, or run a command. */
const stepsOf = (page) =>
  blocksOf(page)
    .filter(({ isRun, file }) => isRun && !file?.startsWith('examples/'))
    .flatMap((block) => (block.file ? [block] : commandsOf(block)))

/** `…` stands for any text, and alone on a line for any number of lines. */
function patternOf(shown) {
  const escaped = shown.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&')
  return new RegExp(`^${escaped.replace(/\n?^…$\n?|…/gm, '[^]*')}$`)
}

async function follow(steps, cwd) {
  const ports = new Map()
  for (const port of PORTS) ports.set(port, await freePort())
  const local = (text) => text.replace(/(?<=:|--port )\d{4}\b/g, (port) => ports.get(port) ?? port)
  const run = terminal(cwd)
  let printed = ''
  // In a command, `plan-…` or `run-…` is the latest such id that was printed.
  const withIds = (command) =>
    command.replace(/\b(plan|run)-…/g, (_, kind) => printed.match(new RegExp(`\\b${kind}-[\\w-]+`, 'g')).at(-1))
  for (const { file, text, command, shown } of steps) {
    if (file) {
      writeFiles(cwd, { [file]: local(text) })
      continue
    }
    const { output, exitCode } = await run(withIds(local(command)))
    printed += `${output}\n`
    if (shown === undefined) expect(exitCode, `${command}\n${output}`).toBe(0)
    else expect(output.replaceAll('\r', ''), command).toMatch(patternOf(local(shown)))
  }
}

function emptyProject() {
  const root = scratch({ 'package.json': {} })
  fs.mkdirSync(path.join(root, 'node_modules'))
  for (const name of ['unplugin-x-cli', 'x-cli-serve']) {
    fs.symlinkSync(path.join(repoRoot, 'packages', name), path.join(root, 'node_modules', name))
  }
  return root
}

/** Where a guide says that its reader stands, and the steps that lead there. */
function startOf(page) {
  const root = emptyProject()
  if (/in a copy of\s+(that folder|\[the support desk)/.test(pageText(page))) {
    fs.cpSync(path.join(repoRoot, 'examples/support-desk'), root, { recursive: true })
    return { root, before: [] }
  }
  const steps = stepsOf(START)
  if (!/the\s+project\s+of\s+\[Getting started/.test(pageText(page))) return { root, before: steps.slice(0, 1) }
  return { root, before: steps.slice(0, steps.findIndex(({ command }) => command?.startsWith('api()')) + 1) }
}

describe.skipIf(process.platform === 'win32')('a reader can follow', { timeout: 120_000 }, () => {
  const [document] = stepsOf(START)
  const mock = { command: 'x mock openapi.yaml --port 3000 &' }
  const readme = stepsOf('README.md')
  const planAt = readme.findIndex(({ command }) => command?.startsWith('api run --plan'))
  const job = [readme.find(({ file }) => file === 'job.js'), ...readme.slice(planAt, planAt + 3)]

  test("the README's first screen", () =>
    follow([document, mock, ...readme.slice(0, planAt + 3)], project({ 'index.html': '' })))

  test.skipIf(!hasCurl)('the rest of the README, with no bundler', () => {
    const rest = readme.slice(planAt + 3)
    const installAt = rest.findIndex(({ command }) => command?.startsWith('x install'))
    return follow([document, mock, ...rest.toSpliced(installAt, 0, ...job)], emptyProject())
  })

  test(START, () => follow(stepsOf(START), emptyProject()))

  const guides = PAGES.filter((page) => page.startsWith('docs/guides/') && stepsOf(page).some((step) => step.command))
  test.for(guides)('%s', async (page, { skip }) => {
    const steps = stepsOf(page)
    if (!hasCurl && steps.some(({ command }) => command?.startsWith('curl'))) skip('It needs curl.')
    const { root, before } = startOf(page)
    await follow([...before, ...steps], root)
  })
})

test("the README's script counts over every page", async () => {
  const text = (name, place) => ({ name, in: place, required: place === 'path', schema: { type: 'string' } })
  const page = { name: 'page', in: 'query', schema: { type: 'integer', default: 1 } }
  const parameters = [text('owner', 'path'), text('repo', 'path'), text('state', 'query'), text('type', 'query'), page]
  const get = { operationId: 'issueListIssues', parameters, responses: { 200: { description: 'The issues' } } }
  const sources = scratch({ 'api.json': documentWith({ '/repos/{owner}/{repo}/issues': { get } }) })
  const issues = Array.from({ length: 106 }, (_, id) => ({ id, user: { login: ['ada', 'bo', 'erin'][id % 3] } }))
  const { url } = await backend((request) => {
    const at = Number(/page=(\d+)/.exec(request.url)?.[1] ?? 1)
    return { headers: { 'x-total-count': issues.length }, json: issues.slice((at - 1) * 50, at * 50) }
  })
  const skill = await emit(path.join(sources, 'api.json'))
  const input = blocksOf('README.md').find((block) => block.text.includes('issueListIssues')).text
  expect((await x(['api', '--skill', skill, '--base-url', url, 'run'], { input })).stdout).toBe('35')
})
