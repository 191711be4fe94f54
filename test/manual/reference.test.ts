// The reference lists exactly the flags, options, methods and error codes that the code has.
import { optionFaults } from '@x-cli/compiler'
import { ERROR_CODES } from '@x-cli/ir'
import { answerRpc } from '@x-cli/runtime/doors/rpc/methods'
import { envelopeOfReply } from '@x-cli/runtime/reply/envelope'
import { createAgenticHandler } from '@x-cli/serve/agentic'
import { createMcpHandler } from '@x-cli/serve/mcp'
import { createRuntime } from '@x-cli/serve/runtime'
import { globSync } from 'tinyglobby'
import { beforeAll, describe, expect, test } from 'vitest'
import { x } from '../support/commands.js'
import { petRuntime } from '../support/doors.js'
import { readText, repoRoot } from '../support/files.js'
import { blocksOf, commandsOf, PAGES, proseOf, rowsOf, sectionOf } from '../support/manual.js'

const reference = (name) => `docs/reference/${name}.md`
const sorted = (names) => [...new Set(names)].sort()
const without = (names, others) => names.filter((name) => !others.includes(name))
const flagsIn = (text) => sorted(text.match(/(?<![\w-])--[a-z][a-z-]*/g) ?? [])

function column(at, page, ...headings) {
  const rows = headings.flatMap((heading) => rowsOf(sectionOf(reference(page), heading)))
  return rows.map((row) => row[at]).join(' ')
}

/** The names that the first column of these sections gives in code font. */
const namesIn = (...place) => sorted(column(0, ...place).match(/(?<=(?:^| )`)[\w.]+/g))

describe('flags', () => {
  const flagsOf = new Map()
  const subcommands = new Map()
  const optionFlags = flagsIn(column(1, 'options', 'Sources', 'The skill', 'Output'))

  async function readHelp(command) {
    const { stdout } = await x([...command.split(' ').slice(1), '--help'], { reject: true })
    flagsOf.set(command, without(flagsIn(stdout.match(/^ {2}(-\w, )?--\S+/gm).join(' ')), ['--help', '--version']))
    const names = /^Commands:\n(.*?)\n\n/ms.exec(stdout)?.[1].match(/(?<=^ {2})[\w-]+/gm) ?? []
    subcommands.set(command, without(names, ['help']))
    for (const name of subcommands.get(command)) await readHelp(`${command} ${name}`)
  }
  beforeAll(() => readHelp('x'))

  test('every command of x is listed, with its own flags', () => {
    const listed = rowsOf(proseOf(reference('commands'))).flatMap(([cell]) => /^\[`x (\S+)`/.exec(cell)?.[1] ?? [])
    expect(sorted(listed)).toEqual(sorted(subcommands.get('x')))
    for (const command of without(listed, ['serve', 'api', 'runs']).map((name) => `x ${name}`)) {
      const rows = rowsOf(sectionOf(reference('commands'), command))
      const own = flagsIn(rows.map(([cell]) => (cell.startsWith('`-') ? cell : '')).join(' '))
      const flags = flagsOf.get(command)
      const shared = flags.includes('--config') ? optionFlags : []
      expect({ command, gone: without(own, flags), unlisted: without(flags, [...own, ...shared]) }).toEqual({
        command,
        gone: [],
        unlisted: [],
      })
    }
    expect(without(optionFlags, flagsOf.get('x emit'))).toEqual([])
  })

  test("the server's and the shell client's are listed", () => {
    expect(flagsIn(column(0, 'serving', 'Flags'))).toEqual(flagsOf.get('x serve'))
    expect(without(flagsOf.get('x api'), flagsOf.get('x serve'))).toEqual([])
    expect(proseOf(reference('shell')).match(/(?<=^## api )\w+/gm)).toEqual(subcommands.get('x api'))
    for (const name of subcommands.get('x api')) {
      expect(flagsIn(column(0, 'shell', `api ${name}`)), name).toEqual(flagsOf.get(`x api ${name}`))
    }
  })

  test('every command line in the manual has only flags that its command takes', () => {
    const lines = PAGES.flatMap(blocksOf)
      .flatMap(commandsOf)
      .map(({ command }) =>
        command.replace(/^npx --no /, '').replace(/^(x-cli-serve |node \S+\/)?api(\.mjs)? /, 'x api '),
      )
      .map((line) => line.replace(/^x-cli-serve /, 'x serve '))
      .filter((line) => line.startsWith('x '))
    expect(lines.length).toBeGreaterThan(60)
    const takenBy = (command) => [...flagsOf].flatMap(([name, flags]) => (`${name} `.startsWith(command) ? flags : []))
    expect(lines.filter((line) => without(flagsIn(line), takenBy(/^x \S+ ?/.exec(line)[0])).length > 0)).toEqual([])
  })
})

/** A refusal of an unknown name lists the known ones. */
function listedBy(attempt) {
  let message
  try {
    message = attempt({ '?': true })[0].message
  } catch (error) {
    message = error.message
  }
  return sorted(/(?:options here|methods) are:? (.*?)\.$/m.exec(message)[1].split(', '))
}

describe('options', () => {
  const optionsAt = (wrap) => listedBy((unknown) => optionFaults(wrap(unknown)))

  test('of the plugin', () => {
    const nested = ['toolNames', 'openai']
    const inner = nested.flatMap((name) => optionsAt((unknown) => ({ [name]: unknown })).map((key) => `${name}.${key}`))
    const outer = optionsAt((unknown) => unknown)
    expect(namesIn('options', 'Sources', 'The skill', 'Output')).toEqual(sorted([...without(outer, nested), ...inner]))
  })

  test('of a rule, of paging and of the dev server', () => {
    expect(namesIn('options', 'Rules')).toEqual(optionsAt((unknown) => ({ operations: { '*': unknown } })))
    expect(namesIn('../guides/paging', 'Say how a listing is paged')).toEqual(
      optionsAt((paging) => ({ operations: { '*': { paging } } })),
    )
    expect(namesIn('options', 'The dev server')).toEqual(optionsAt((devServer) => ({ devServer })))
  })

  test('of one API among several', () => {
    const [, ...named] = sectionOf(reference('options'), 'Several APIs in one skill').match(/(?<=`)\w+(?=`)/g)
    expect(sorted(named)).toEqual(optionsAt((unknown) => ({ apis: { a: { openapi: 'a.yaml', ...unknown } } })))
  })

  test('of the library', async () => {
    const { runtime } = await petRuntime()
    const handlers = namesIn('library', 'The handlers')
    expect(namesIn('library', 'createRuntime')).toEqual(listedBy((unknown) => createRuntime({ skill: {}, ...unknown })))
    expect(without(handlers, ['basePath'])).toEqual(listedBy((unknown) => createMcpHandler(runtime, unknown)))
    expect(without(handlers, ['tools'])).toEqual(listedBy((unknown) => createAgenticHandler(runtime, unknown)))
    expect(without(namesIn('library', 'The handlers', 'The gateway on a folder'), ['tools'])).toEqual(
      listedBy((unknown) => createAgenticHandler({ skill: 'skill', ...unknown })),
    )
  })
})

test('the JSON-RPC methods', async () => {
  const { error } = await answerRpc(undefined, { jsonrpc: '2.0', id: 1, method: '?' })
  expect(namesIn('serving', 'JSON-RPC')).toEqual(listedBy(() => [error]))
})

test("the runtime's error codes, with their numbers", () => {
  const rows = rowsOf(sectionOf(reference('errors'), 'When the runtime refused or failed'))
  const listed = rows.map(([code, rpc, status]) => [code.slice(1, -1), { rpc: Number(rpc), status: Number(status) }])
  expect(Object.fromEntries(listed)).toEqual(ERROR_CODES)
})

test("the code for each of the backend's statuses", () => {
  const codeOf = (status) => `\`${envelopeOfReply({ status, headers: {}, body: null }).error.code}\``
  const pairs = rowsOf(sectionOf(reference('errors'), 'When the backend answered')).flatMap((row) => [
    row.slice(0, 2),
    row.slice(2),
  ])
  const codes = Array.from({ length: 295 }, (_, index) => codeOf(305 + index))
  expect(sorted(pairs.map(([code]) => code))).toEqual(sorted(codes))
  expect(pairs.filter(([code, status]) => /^\d+$/.test(status) && codeOf(Number(status)) !== code)).toEqual([])
})

test('the messages that troubleshooting quotes are those of the code', () => {
  const files = globSync('packages/{runtime,x-cli-serve}/src/**/*.ts', { cwd: repoRoot, ignore: '**/*.test.ts' })
  const source = files.map((file) => readText(repoRoot, file)).join('')
  const quoted = proseOf('docs/guides/troubleshooting.md').match(/(?<=^## ")[^"]+/gm)
  expect(quoted.length).toBeGreaterThan(10)
  expect(quoted.flatMap((message) => message.split(' … ')).filter((part) => !source.includes(part))).toEqual([])
})
