import path from 'node:path'
import { isRecord } from '@x-cli/util'
import { openSources, type SourceNode } from '../authored/node.js'
import { readSources } from '../load/inputs.js'
import type { Paths } from '../options.js'
import { applyStrict, type Problem, within } from '../problems/problem.js'
import { createLocator } from '../report/locate.js'
import { type Findings, openProject } from '../report/reporter.js'
import { JOB_SCRIPTS, type Job, type JobCaller, type RecordedOutput } from './job.js'

const CALLER_KEYS = ['roles', 'env', 'jwt', 'context']
const OUTPUT_KEYS = ['stdout', 'stderr', 'exitCode', 'when']
const JUDGING_KEYS = ['writes', 'check', 'refused']
const SETTING_KEYS = ['skill', 'as', 'owner', 'confirm', 'commands', '$schema']
const JOB_KEYS = ['name', 'ask', 'solution', 'finds', 'setup', ...JUDGING_KEYS, ...SETTING_KEYS]
const MAX_WRITES = 1_000_000

/** Reads the files that paths, folders and globs name. Each holds one job, or a list of them. */
export async function readJobs(paths: Paths | undefined, root: string): Promise<Findings & { jobs: Job[] }> {
  const project = openProject(root)
  const jobs = openSources(await readSources(paths, project), project.reporter).flatMap((file) => {
    const nodes = file.oneOrMany()
    if (nodes.length === 0) file.error('missing-key', 'This file holds no job.')
    return nodes.flatMap((node) => readJob(node) ?? [])
  })
  const { problems, inputs } = project.finish()
  // Warnings count too: after a pattern that matches nothing, or a repeated key, a lost test would seem to pass.
  return { jobs, inputs, problems: applyStrict(problems, true) }
}

function readJob(node: SourceNode): Job | undefined {
  const mistakes: [RegExp, string][] = [
    [/^(roles?|env|tenant)$/i, 'Say who calls under "as", as in as: { roles: [viewer], env: { TENANT: acme } }.'],
  ]
  if (!node.hasShape('a job', JOB_KEYS, mistakes)) return undefined
  checkCanFail(node)
  const { file } = node.source
  const index = node.where.pointer[0]
  const writes = node.get('writes')
  const as = readCaller(node.get('as'))
  return {
    file,
    name: node.get('name').text() || path.parse(file).name + (index === undefined ? '' : ` ${Number(index) + 1}`),
    skill: node.get('skill').text(),
    ask: node.get('ask').text(),
    finds: readNames(node.get('finds')),
    ...Object.fromEntries(JOB_SCRIPTS.map((key) => [key, readScript(node.get(key))])),
    writes: writes.isSet ? readMap(writes, readCount) : undefined,
    refused: readCode(node.get('refused')),
    as,
    owner: node.get('owner').isSet ? readCaller(node.get('owner')) : as,
    confirm: node.get('confirm').boolean() ?? false,
    commands: readMap(node.get('commands'), (outputs) => outputs.oneOrMany().map(readOutput)),
    problemAt: (...given) => locateProblem(node, ...given),
  }
}

function checkCanFail(job: SourceNode): void {
  const has = (key: string): boolean => job.get(key).isSet
  const refuse = (node: SourceNode, message: string): void => node.key.error('cannot-fail', message)
  const empty = [...JUDGING_KEYS, 'finds', 'solution', 'ask'].filter((key) => isBlank(job.get(key).value))
  for (const key of empty) {
    refuse(job.get(key), `"${key}" is empty.${key === 'writes' ? ' For a job that writes nothing, give it {}.' : ''}`)
  }
  if (empty.length > 0) return
  if (has('finds')) job.required('ask')
  if (JUDGING_KEYS.some(has)) {
    if (!has('ask')) job.required('solution')
  } else if (has('solution') || !has('finds')) {
    refuse(job, 'Nothing judges this job, so it could not fail. Give it "writes", "check" or "refused".')
  }
  if (has('refused') && Object.values(job.get('writes').value ?? {}).some(Number))
    job.get('writes').key.error('invalid-value', 'A job that is refused writes nothing. Remove "writes" or "refused".')
}

const isBlank = (value: unknown): boolean => value === null || (!isRecord(value) && String(value).trim() === '')

const readMap = <Value>(node: SourceNode, read: (node: SourceNode) => Value): Record<string, Value> =>
  Object.fromEntries(node.entries().map(([key, value]) => [key, read(value)]))

const readNames = (node: SourceNode): string[] => node.oneOrMany().map((name) => name.text()?.trim() ?? '')

const readCount = (node: SourceNode): number =>
  (node.isSet ? node.integer(0, MAX_WRITES) : node.mustBe('a number of writes')) ?? 0

/** YAML reads an unquoted `{ id: 1 }` as a mapping. */
const readScript = (node: SourceNode): string | undefined =>
  !node.isSet || typeof node.value === 'string'
    ? node.text()
    : node.mustBe('a script. In YAML, write "|" after the key, and the script on the lines below')

function readCode(node: SourceNode): string | undefined {
  if (!node.isSet) return undefined
  const isCode = typeof node.value === 'string' && /^\w*$/.test(node.value.trim())
  return isCode ? node.spelling.trim().toUpperCase() : node.mustBe("an error's code, such as NOT_ALLOWED")
}

function readCaller(node: SourceNode): JobCaller {
  if (node.isSet) node.hasShape('a caller', CALLER_KEYS)
  const readValues = (key: string): Record<string, unknown> | undefined =>
    node.get(key).isSet ? readMap(node.get(key), ({ value }) => value) : undefined
  return {
    roles: readNames(node.get('roles')),
    env: readMap(node.get('env'), (value) => value.text() ?? ''),
    jwt: readValues('jwt'),
    context: readValues('context'),
  }
}

/** A text stands for `stdout`. Data in `stdout` stands for its JSON, which a tool that prints YAML reads too. */
function readOutput(node: SourceNode): RecordedOutput {
  if (typeof node.value !== 'object') return { when: {}, stdout: node.spelling, stderr: '', exitCode: 0 }
  node.hasShape('a recorded output', OUTPUT_KEYS)
  const stdout = node.get('stdout')
  return {
    when: readMap(node.get('when'), ({ value }) => value),
    stdout: stdout.isSet && typeof stdout.value === 'object' ? JSON.stringify(stdout.value) : (stdout.text() ?? ''),
    stderr: node.get('stderr').text() ?? '',
    exitCode: node.get('exitCode').integer(0, 255) ?? 0,
  }
}

const readLine = (text: string, line: number): string => text.split(/\r\n?|\n/)[line - 1] ?? ''

function locateProblem(job: SourceNode, ...[keys, code, message, scriptLine]: Parameters<Job['problemAt']>): Problem {
  const { file, text } = job.source
  const locate = createLocator(file, text)
  const problem: Problem = { severity: 'error', code, message }
  const where = within(job.where, ...keys)
  if (!scriptLine) return locate(problem, { ...where, atKey: true })
  const start = locate(problem, where)
  const line = (start.line ?? 1) + scriptLine - 1
  const wanted = readLine(String(job.at([...where.pointer]).value), scriptLine).trim()
  const column = wanted ? readLine(text, line).indexOf(wanted) + 1 : 0
  // Only a literal block keeps a script's lines as lines of the file.
  if (column > 0) return locate(problem, { ...where, position: { line, column } })
  return scriptLine > 1 ? { ...start, message: `Line ${scriptLine} of the script: ${message}` } : start
}
