import { outlineFiles } from '@x-cli/compiler/workflow/compile'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { irOf } from '../../../../../test/support/compile.js'
import { shop } from '../../../../../test/support/workflows.js'
import { parseCall } from '../../core/parse-call.js'
import { runWorkflow } from './run.js'
import { MAX_CONCURRENT_STEPS } from './schedule.js'

const refuse = (code) => expect.unreachable(code)

/** Steps that need only lower-numbered ones, in a shuffled file. */
const graphs = fc
  .array(
    fc.record({
      isWrite: fc.boolean(),
      fails: fc.integer({ min: 0, max: 11 }).map((roll) => roll === 5),
      declared: fc.array(fc.nat(), { maxLength: 2 }),
      referred: fc.array(fc.nat(), { maxLength: 1 }),
      place: fc.nat(),
    }),
    { minLength: 1, maxLength: 14, size: 'max' },
  )
  .map((nodes) =>
    nodes
      .map((node, index) => {
        const earlier = (picks) => (index ? picks.map((pick) => `s${pick % index}`) : [])
        return { ...node, name: `s${index}`, declared: earlier(node.declared), referred: earlier(node.referred) }
      })
      .sort((first, second) => first.place - second.place),
  )

async function compileWorkflows(files, ir) {
  const earlier = { ...ir, tools: Object.values(ir.endpoints) }
  const { tools, complete } = await outlineFiles(files, earlier, ir.title, { error: refuse, warn: refuse })
  return (await complete(new Map(tools.map((tool) => [tool, tool])))).tools
}

async function compileGraph(ir, nodes, parallel) {
  const steps = nodes.map(({ name, isWrite, declared, referred }) => ({
    name,
    endpoint: isWrite ? 'echo' : 'listOrders',
    depends_on: declared.length > 0 ? declared : undefined,
    inputs: { headers: { step: name, seen: referred.map((other) => `$steps.${other}.response.status`) } },
  }))
  const source = { file: 'w.yaml', text: '', data: { name: 'w', parallel, steps } }
  return (await compileWorkflows([source], ir))[0]
}

/** Runs a workflow whose replies come in a random order, and records what was going on when each step started. */
async function trace(ir, workflow, nodes, picks) {
  const running = new Map()
  const finished = new Map()
  const starts = []
  const invoke = ({ input }) => {
    const { step } = input.parts.headers
    starts.push({ name: step, beside: [...running.keys()], after: new Map(finished) })
    return new Promise((answer) => running.set(step, answer))
  }
  const result = runWorkflow(workflow, {}, { ir, parse: parseCall, invoke }).catch((error) => error)
  for (let turn = 0; ; turn++) {
    await new Promise(setImmediate)
    if (running.size === 0) return { starts, finished, result: await result }
    const [name, answer] = [...running][(picks[turn] ?? 0) % running.size]
    const status = nodes.find((node) => node.name === name).fails ? 500 : 200
    running.delete(name)
    finished.set(name, status)
    answer({ status, headers: {}, body: name })
  }
}

test('on any graph, with any failures and timing, the rules of order hold', async () => {
  const ir = await irOf(shop)
  const met = new Set()
  const property = fc.asyncProperty(
    graphs,
    fc.constantFrom(undefined, true),
    fc.array(fc.nat()),
    async (nodes, parallel, picks) => {
      const workflow = await compileGraph(ir, nodes, parallel)
      const order = workflow.steps.map(({ name }) => name)
      const byName = new Map(nodes.map((node) => [node.name, node]))
      const isGraph = nodes.some(({ declared }) => declared.length > 0)
      const isAlone = (name) => !parallel && (!isGraph || byName.get(name).isWrite)
      const { starts, finished, result } = await trace(ir, workflow, nodes, picks)

      for (const { name, beside, after } of starts) {
        const { declared, referred } = byName.get(name)
        const before = order.slice(0, order.indexOf(name))
        expect(before).toEqual(expect.arrayContaining([...declared, ...referred]))
        const awaited = [...declared, ...referred, ...before.filter((other) => isAlone(name) || isAlone(other))]
        expect(awaited.filter((other) => !after.has(other))).toEqual([])
        expect([...after.values()]).not.toContain(500)
        if (isAlone(name)) expect(beside).toEqual([])
        if (beside.length > 0) met.add(parallel ? 'parallel writes' : 'parallel reads')
      }
      const failed = [...finished.keys()].filter((name) => finished.get(name) === 500)
      const { steps, step, also_failed = [] } = result.data ?? result
      expect(starts).toHaveLength(failed.length > 0 ? finished.size : nodes.length)
      expect(steps.map(({ name }) => name)).toEqual(order.filter((name) => finished.get(name) === 200))
      expect([step ?? [], also_failed.map((other) => other.step)].flat()).toEqual(failed)
      met.add(`${Math.min(failed.length, 2)} failed`)
    },
  )
  await fc.assert(property, { seed: 4, numRuns: 300 })
  expect([...met].sort()).toEqual(['0 failed', '1 failed', '2 failed', 'parallel reads', 'parallel writes'])
})

test('only so many steps are under way at once', async () => {
  const ir = await irOf(shop)
  const nodes = Array.from({ length: 40 }, (_, index) => ({ name: `s${index}`, declared: [], referred: [] }))
  const { starts } = await trace(ir, await compileGraph(ir, nodes, true), nodes, [])
  expect([starts.length, Math.max(...starts.map(({ beside }) => beside.length + 1))]).toEqual([
    40,
    MAX_CONCURRENT_STEPS,
  ])
})

test('loops within loops cannot make calls without end', async () => {
  const ir = await irOf(shop)
  const loop = { name: 'each', for_each: Array(300).fill(0), max_items: 300 }
  const sources = [
    { name: 'outer', steps: [{ ...loop, workflow: 'inner' }] },
    { name: 'inner', steps: [{ ...loop, endpoint: 'listOrders' }] },
  ].map((data) => ({ file: data.name, text: '', data }))
  const workflows = await compileWorkflows(sources, ir)
  const runner = {
    ir: { ...ir, workflows },
    parse: parseCall,
    invoke: async ({ tool, context }) =>
      tool.kind === 'workflow' ? runWorkflow(tool, {}, runner, context) : { status: 200, headers: {}, body: null },
  }
  await expect(runWorkflow(workflows[0], {}, runner)).rejects.toThrow('at most 50000 calls')
})
