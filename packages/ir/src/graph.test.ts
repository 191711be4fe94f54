import { expect, test } from 'vitest'
import { workflowGraph, workflowMermaid } from './graph.js'
import { dependencyOrder } from './step-order.js'

const step = (name, depends_on = [], rest = {}) => ({ name, kind: 'endpoint', target: 'get', depends_on, ...rest })

test('the graph shows what waits for what', () => {
  const concurrent = { concurrent: true }
  const steps = [step('a'), step('b', ['a'], concurrent), step('c', [], concurrent), step('d', ['b'])]
  const { edges, layers } = workflowGraph({ steps })
  expect(layers).toEqual([['a'], ['b', 'c'], ['d']])
  expect(edges.map(({ from, to, kind }) => `${from}${to} ${kind}`)).toEqual([
    'ab dependency',
    'ac order',
    'bd dependency',
    'cd order',
  ])
})

test('names stay text in Mermaid', () => {
  const steps = [step('领养"]\n<b>`'), step('end', [], { kind: 'cli', target: 'git_log', when: { literal: true } })]
  expect(workflowMermaid({ steps }).split('\n')).toEqual([
    'flowchart TD',
    '  s1["领养#34;#93;#10;#60;b#62;#96;<br>get"]',
    '  s2[/"end<br>git_log<br>when"/]',
    '  s1 -.-> s2',
  ])
})

test('a long chain is ordered without recursion', () => {
  const items = Array.from({ length: 50_000 }, (_, index) => index)
  const { order } = dependencyOrder(items, (item) => (item < items.length - 1 ? [item + 1] : []))
  expect(order.join()).toBe(items.toReversed().join())
})

test('each separate cycle is found', () => {
  const needs = { a: ['b'], b: ['c'], c: ['b'], d: ['e', 'a'], e: ['d'] }
  expect(dependencyOrder(Object.keys(needs), (name) => needs[name]).cycles).toEqual([
    ['b', 'c'],
    ['d', 'e'],
  ])
})
