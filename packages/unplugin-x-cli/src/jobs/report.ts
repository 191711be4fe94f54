// Results as text for a person, and as JUnit XML for a CI server.

import { styleText } from 'node:util'
import { count, formatProblems, type Problem, shortPath } from '@x-cli/compiler'
import { formatValue } from '@x-cli/runtime'
import { describeTrials, formatTotals, totalTrials } from './model/report.js'
import type { JobResult } from './run.js'

export interface TestReport {
  passed: boolean
  /** What kept every job from running. */
  problems: Problem[]
  jobs: JobResult[]
  /** How many jobs an interruption kept from starting. */
  notRun: number
}

const MAX_SHOWN_ARGUMENTS = 200

/** A backend's text must not drive the terminal, and XML cannot hold these. */
export const toPrintable = (text: string): string => text.replace(/[^\P{Cc}\n]|[\p{Cs}\ufffe\uffff]/gu, ' ')

const indent = (text: string): string => text.replace(/^/gm, '    ')

export const describeLeftovers = ({ undo }: JobResult): string[] =>
  (undo?.left ?? []).map(({ tool, arguments: args = {}, reason }) =>
    toPrintable(`Not undone: ${tool} ${formatValue(args, MAX_SHOWN_ARGUMENTS)}. ${reason}`),
  )

const listRemarks = (result: JobResult, root: string): string[] =>
  [result.error ?? result.skipped ?? [], result.model ? describeTrials(result.model.results, root) : [], result.notes]
    .flat()
    .map(toPrintable)
    .concat(describeLeftovers(result))

export const hasFailed = ({ passed, skipped, error }: JobResult): boolean => !passed && !skipped && !error

function pickMark({ passed, skipped, error }: JobResult): ['green' | 'yellow' | 'red', string] {
  if (skipped) return ['yellow', 'skip']
  return passed ? ['green', 'pass'] : ['red', error ? 'ERROR' : 'FAIL']
}

/** All that there is to say below a job's name. */
export const formatDetails = (result: JobResult, root: string, color = false): string =>
  [formatProblems(result.failures, { root, color }), ...listRemarks(result, root)].filter(Boolean).join('\n')

export function formatResult(result: JobResult, root: string, color: boolean): string {
  const [style, word] = pickMark(result)
  const mark = color ? styleText(style, word, { validateStream: false }) : word
  const details = formatDetails(result, root, color)
  return `${mark} ${toPrintable(result.name)} (${result.ms} ms)${details && `\n${indent(details)}`}`
}

const countOutcomes = (jobs: JobResult[]): Record<'failures' | 'errors' | 'skipped', number> => ({
  failures: jobs.filter(hasFailed).length,
  errors: jobs.filter(({ error }) => error).length,
  skipped: jobs.filter(({ skipped }) => skipped).length,
})

export function formatSummary({ jobs, notRun }: TestReport): string {
  const { failures, errors, skipped } = countOutcomes(jobs)
  const others = Object.entries({ failed: failures, 'with an error': errors, skipped, 'not run': notRun })
  const passed = jobs.length - failures - errors - skipped
  const tally = [`${passed} passed`, ...others.flatMap(([what, many]) => (many > 0 ? `${many} ${what}` : []))]
  const trials = jobs.flatMap(({ model }) => model?.results ?? [])
  const totals = trials.length > 0 ? ` ${formatTotals(totalTrials(trials))}` : ''
  const summary = `${count(jobs.length + notRun, 'job')}: ${tally.join(', ')}.${totals}`
  if (!jobs.some(({ undo }) => undo)) return summary
  const restored = jobs.reduce((sum, { undo }) => sum + (undo?.restored ?? 0), 0)
  const left = jobs.flatMap(describeLeftovers).length
  return `${summary} ${count(restored, 'write')} undone${left > 0 ? `, and ${left} could not be` : ''}.`
}

export const escapeXml = (text: string): string =>
  toPrintable(text).replace(/[&<>"]/g, (mark) => `&#${mark.charCodeAt(0)};`)

export function element(name: string, attributes: Record<string, string | number>, content = ''): string {
  const pairs = Object.entries(attributes).map(([key, value]) => ` ${key}="${escapeXml(String(value))}"`)
  return `<${name}${pairs.join('')}>${content}</${name}>`
}

export function formatJunit({ jobs, problems }: TestReport, root: string): string {
  function describe(tag: string, all: Problem[]): string {
    const [first] = all
    return first
      ? element(tag, { message: first.message, type: first.code }, escapeXml(formatProblems(all, { root })))
      : ''
  }
  const cases = jobs.map((result) => {
    const { name, skill, file, ms, failures, error, skipped, model: { results, ...totals } = {} } = result
    const remarks = escapeXml(listRemarks(result, root).join('\n'))
    const properties = Object.entries(totals).flatMap(([key, value]) =>
      value === undefined ? [] : element('property', { name: key, value: String(value) }),
    )
    const content = [
      results && element('properties', {}, properties.join('')),
      describe('failure', failures),
      error && element('error', { message: error }),
      skipped && element('skipped', { message: skipped }),
      remarks && element('system-out', {}, remarks),
    ]
      .filter(Boolean)
      .join('')
    return element('testcase', { name, classname: skill, file: shortPath(file, root), time: ms / 1000 }, content)
  })
  const errors = problems.length > 0 ? [element('testcase', { name: 'x test' }, describe('error', problems))] : []
  const all = [...cases, ...errors]
  const outcomes = countOutcomes(jobs)
  return formatJunitSuite(all, { tests: all.length, ...outcomes, errors: outcomes.errors + errors.length })
}

export function formatJunitSuite(cases: string[], totals: Record<string, number>): string {
  const suite = element('testsuite', { name: 'x test', ...totals }, `\n${cases.join('\n')}\n`)
  return `<?xml version="1.0" encoding="UTF-8"?>\n${element('testsuites', totals, `\n${suite}\n`)}\n`
}
