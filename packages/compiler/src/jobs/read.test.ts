import { expect, test } from 'vitest'
import { scratch } from '../../../../test/support/files.js'
import { tasksDocument } from '../../../../test/support/jobs.js'
import { compile } from '../compile.js'
import { checkJobNames } from './link.js'
import { readJobs } from './read.js'

const read = (text, file = 'job.yaml') => readJobs(file, scratch({ [file]: text }))
const places = (problems) => problems.map(({ line, code }) => `${line} ${code}`)

test.for([
  ['', '1 missing-key'],
  ['solution: return 1', '1 cannot-fail'],
  ['ask: a\nfinds: b\nsolution: return 1', '1 cannot-fail'],
  ['ask: a\nfinds: []', '2 cannot-fail'],
  ['solution: a\ncheck: " "', '2 cannot-fail'],
  ['solution: a\ncheck: b\nwrites:', '3 cannot-fail'],
  ['check: a', '1 missing-key'],
  ['finds: a', '1 missing-key'],
  ['solution: a\ncheck: b\nwrite: {}', '3 unknown-key'],
  ['solution: a\nwrites: { a: -1 }', '2 invalid-value'],
  ['solution: a\nrefused: true', '2 invalid-value'],
  ['solution: a\nrefused: A\nwrites: { a: 1 }', '3 invalid-value'],
  ['solution: a\ncheck: true', '2 invalid-value'],
  ['- { solution: a, check: b }\n- { solution: a, check: b, as: { role: a } }', '2 unknown-key'],
])('%j is refused at its line', async ([text, place]) => {
  expect(places((await read(text)).problems)).toEqual([place])
})

test('a repeated key in JSON loses no check', async () => {
  const { problems } = await read('{ "solution": "a", "check": "b",\n"check": "c" }', 'job.json')
  expect(problems).toMatchObject([{ severity: 'error', code: 'duplicate-key', line: 2 }])
})

test("a script's line is found in a block, and else named", async () => {
  const { jobs } = await read('\uFEFFsolution: |\r\n  a()\r\n\r\n  b()\r\ncheck: "a()\\nb()"\r\n')
  expect(jobs[0].problemAt(['solution'], 'c', 'm', 3)).toMatchObject({ line: 4, column: 3, message: 'm' })
  expect(jobs[0].problemAt(['check'], 'c', 'm', 2)).toMatchObject({ line: 5, message: 'Line 2 of the script: m' })
})

test('the tools and roles that a job names must fit its skill', async () => {
  const options = { openapi: 'api.json', operations: { deleteTask: { roles: ['admin'] } } }
  const { ir } = await compile(options, scratch({ 'api.json': tasksDocument() }))
  const { jobs } = await read(`ask: a
finds: [listTask]
writes: { getTask: 1, updateTask: 1 }
commands: { listTasks: a }
as: { roles: [viewer, Admin] }`)
  expect(places(checkJobNames(jobs[0], ir))).toEqual([
    '2 unknown-tool',
    '3 invalid-value',
    '4 invalid-value',
    '5 invalid-value',
  ])
})
