// Routes are read from the source: loading an Express app often starts it, and Express 5 forgets where a router is mounted.
import fs from 'node:fs'
import path from 'node:path'
import type { CallExpression, Node } from '@babel/types'
import { globSync } from 'tinyglobby'
import { callsOf, descendants, statementsOf, textOf } from '../setup/syntax.js'
import { listOperations, METHODS, reportGaps } from './gaps.js'

export const ANNOTATE_ROUTE =
  'Describe each route in an @openapi comment, with its whole path. To leave one out, put // x-cli-ignore above it.'
const ROUTER_NAME = /(app|router|routes)$/i
const NEW_ROUTER = /^(express|require\(.express.\))\(\)$|\bRouter\(/

interface Route {
  method: string
  /** Below the place where its router is mounted. Undefined if it is computed. */
  path: string | undefined
  label: string
}

export function findRoutes(file: string, source: string): Route[] {
  const body = statementsOf(source)
  const routers = descendants(body).flatMap((node) =>
    node.type === 'VariableDeclarator' && node.init && NEW_ROUTER.test(textOf(node.init, source))
      ? textOf(node.id, source)
      : [],
  )
  const isRouter = (node: Node): boolean => {
    const name = textOf(node, source)
    return routers.includes(name) || ROUTER_NAME.test(name) || NEW_ROUTER.test(name)
  }
  const lines = source.split('\n')
  return callsOf(body, ...METHODS).flatMap((call) => {
    const [first, ...earlier] = unchain(call)
    const routeCall = earlier.find(({ name }) => name === 'route')
    // With one argument, `app.get` reads a setting.
    const given = routeCall?.call.arguments[0] ?? (call.arguments.length > 1 ? call.arguments[0] : undefined)
    if (!first || !given || !isRouter((earlier.at(-1) ?? first).receiver)) return []
    if (lines[first.line - 2]?.includes('x-cli-ignore')) return []
    const method = first.name.toUpperCase()
    const paths = given.type === 'ArrayExpression' ? given.elements.filter((node) => node !== null) : [given]
    return paths.map((node) => {
      const path = node.type === 'StringLiteral' ? node.value : undefined
      return { method, path, label: `${method} ${path ?? textOf(node, source)} (${file}:${first.line})` }
    })
  })
}

/** The method calls of a chain such as `router.route('/a').get(…).put(…)`, last first. */
function unchain(call: Node): { call: CallExpression; name: string; line: number; receiver: Node }[] {
  if (call.type !== 'CallExpression' || call.callee.type !== 'MemberExpression') return []
  const { object, property } = call.callee
  if (property.type !== 'Identifier' || property.name === 'Router') return []
  return [{ call, name: property.name, line: property.loc?.start.line ?? 0, receiver: object }, ...unchain(object)]
}

const normalizePath = (route: string): string => route.replace(/:\w+(\(.*?\))?\??|\{\w+\}/g, '{}').replace(/\/$/, '')

/** Names the routes in the files `apis` that swagger-jsdoc found no comment for. */
export function checkRoutes<Document extends object>(document: Document, apis: readonly string[]): Document {
  const routes = globSync([...apis], { ignore: '**/node_modules/**', absolute: true })
    .sort()
    .flatMap((file) => {
      const source = fs.readFileSync(file, 'utf8')
      const found = findRoutes(path.relative('.', file).replaceAll('\\', '/'), source)
      return found.map((route) => ({ ...route, source, ending: normalizePath(route.path ?? '') }))
    })
  // An operation accounts for one route: the longest that its path ends with, and one of its own file if there is any.
  const missing = new Set(routes)
  for (const operation of listOperations(document)) {
    const fitting = [...missing]
      .filter(({ method, ending }) => method === operation.method && normalizePath(operation.path).endsWith(ending))
      .sort((one, other) => other.ending.length - one.ending.length)
    const route = fitting.find(({ source }) => source.includes(`${operation.path}:`)) ?? fitting[0]
    if (route) missing.delete(route)
  }
  const labels = [...missing].map(({ label }) => label)
  return reportGaps(document, 'These routes are not in the document, so have no tool', labels, ANNOTATE_ROUTE)
}
