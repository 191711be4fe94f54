// Random documents and tools under one rule. The oracle knows no names: it looks for a value in what the backend or
// the program received, and in what the caller saw.
import fs from 'node:fs'
import path from 'node:path'
import { compile } from '@x-cli/compiler/compile'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { createRuntime } from '../../packages/x-cli-serve/src/runtime-node.js'
import { backend } from '../support/backend.js'
import { documentWith } from '../support/compile.js'
import { variable } from '../support/desk.js'
import { scratch } from '../support/files.js'
import { ALL_PLACES, projectOf, scenarios, stepOf } from '../support/rule-scenarios.js'

const SECRET = '078-05-1120'

/** `forbidden` may reach no backend, and `carried` must. `mayRefuse` says when an ordinary call need not get through. */
const RULES = {
  'fixed to a literal': { write: (name) => ({ fixed: { [name]: 'acme' } }), forbidden: 'globex', carried: 'acme' },
  'fixed to a variable': {
    write: (name) => ({ fixed: { [name]: variable('TENANT') } }),
    forbidden: 'globex',
    carried: 'acme',
    mayRefuse: ({ isUndeclared }) => isUndeclared,
  },
  hide: {
    write: (name) => ({ hide: [name] }),
    forbidden: 'globex',
    // No operation reads the record, so a PUT, or a PATCH of a list, would erase the field.
    mayRefuse: (_, { place, method }) => place === 'path' || method !== 'post',
  },
  restrict: {
    write: (name) => ({ restrict: { [name]: { maximum: 100 } } }),
    type: { type: 'integer' },
    forbidden: 987654,
    allowed: 7,
    mayRefuse: (_, { place, inDocument }) =>
      inDocument !== null || !['query', 'path', 'cookie', 'form', 'flag'].includes(place),
  },
  mask: {
    write: (name) => ({ mask: [`**.${name}`] }),
    unseen: SECRET,
    mayRefuse: (_, { place, method }) => place === 'path' || method !== 'post',
  },
}

/** The call's code spreads its answer out, so that no mask on a script's result could hide a leak. */
const codeOf = (args) => `return [...JSON.stringify(await api.subject(${JSON.stringify(args)}) ?? null)].join(' ')`

/** Each way to call the tool: the file that it needs, and the call. */
const CALLERS = {
  direct: { call: (runtime, args) => runtime.call('subject', args) },
  script: { call: (runtime, args) => runtime.run(codeOf(args)) },
  workflow: {
    files: (args, project) => ({ 'flow.json': { name: 'flow', steps: [stepOf(project, args)] } }),
    call: (runtime) => runtime.call('flow', {}),
  },
  'saved script': {
    files: (args) => ({
      'flow.js': `export const description = 'A'\nexport default async (api) => { ${codeOf(args)} }`,
    }),
    call: (runtime) => runtime.call('flow', {}),
  },
}

/** A backend and a program that record what they receive. */
async function openRecorders() {
  let reply
  const api = await backend(() => reply)
  const folder = scratch()
  const env = Object.fromEntries(['RECORD', 'REPLY', 'PROGRAM'].map((name) => [name, path.join(folder, `${name}.mjs`)]))

  /** Builds the project and makes one call. Gives the problems if it does not build. */
  async function attempt(project, { caller, validate, replyType }, rules, args) {
    const flows = CALLERS[caller].files?.(args, project) ?? {}
    const root = scratch({ 'api.json': documentWith(project.paths), 'cli.json': { tools: project.commands }, ...flows })
    const sources = {
      openapi: 'api.json',
      workflows: Object.keys(flows),
      ...(project.commands[0] && { cliTools: 'cli.json' }),
    }
    const { ir, problems } = await compile({ ...sources, operations: { '*': rules } }, root)
    if (!ir) return { problems, received: [], answer: '' }
    reply = { body: project.reply, headers: { 'content-type': replyType } }
    for (const [name, content] of Object.entries({ RECORD: '', REPLY: project.reply, PROGRAM: project.program }))
      fs.writeFileSync(env[name], content)
    const runtime = createRuntime({
      skill: ir,
      baseUrl: api.url,
      env: { TENANT: 'acme' },
      validate,
      allowCliTools: true,
    })
    const answer = JSON.stringify(await CALLERS[caller].call(runtime, args)).replaceAll(' ', '')
    await runtime.close()
    const requests = api.seen.splice(0).map(({ url, headers, text }) => JSON.stringify([url, headers, text]))
    return { answer, received: [...fs.readFileSync(env.RECORD, 'utf8').split('\n').filter(Boolean), ...requests] }
  }
  return { env, attempt }
}

test.each(Object.keys(RULES))(
  '%s holds for any spelling, media type and kind of tool',
  async (title) => {
    const { write, type = { type: 'string' }, forbidden, allowed, carried, unseen, mayRefuse } = RULES[title]
    const { env, attempt } = await openRecorders()
    const reached = new Set()

    async function holds(scenario) {
      const project = projectOf(scenario, { type, secret: SECRET, env })
      const call = (args) => attempt(project, scenario, write(project.inRule), args)
      const [declared, respelt, leftOut] = project.calls(forbidden)
      // A rule that refused everything would hold too, so an ordinary call must get through.
      const { problems, received, answer } = await call(allowed ? project.calls(allowed)[0] : leftOut)
      if (!mayRefuse?.(project, scenario)) expect(received, JSON.stringify(problems ?? answer)).not.toEqual([])
      if (problems) return
      if (received.length > 0) reached.add(project.commands[0] ? 'CLI tool' : 'operation').add(scenario.caller)
      if (carried && !project.isUndeclared) expect(received.at(-1)).toContain(carried)
      if (unseen) expect(answer).not.toContain(unseen)
      for (const args of forbidden ? [declared, respelt] : [])
        expect((await call(args)).received.join()).not.toContain(String(forbidden))
    }

    for (const [at, place] of ALL_PLACES.entries()) {
      const drawn = scenarios.map((scenario) => ({ ...scenario, place }))
      await fc.assert(fc.asyncProperty(drawn, holds), { seed: 24 + at, numRuns: 4, unbiased: true, endOnFailure: true })
    }
    expect([...reached].sort()).toEqual(['CLI tool', 'operation', ...Object.keys(CALLERS)].sort())
  },
  120_000,
)
