// `x test --drift`: the run, and its report as text, JSON and JUnit XML.
import path from 'node:path'
import { count, formatProblems } from '@x-cli/compiler'
import { printProblems, say, showProgress } from '../commands/report.js'
import { element, escapeXml, formatJunitSuite, toPrintable } from '../jobs/report.js'
import { print, writeReport } from '../jobs/suite.js'
import { type DriftOptions, type DriftReport, findDrift, type OperationResult } from './run.js'

export async function runDrift(options: DriftOptions & { json?: boolean; junit?: string }): Promise<void> {
  const { root, json, junit } = options
  showProgress('Compiling')
  const report = await findDrift({ ...options, onStart: say, onRequest: (sent) => showProgress(`Request ${sent}`) })
  printProblems(report.problems, root)
  if (report.operations.length > 0 || report.inconclusive)
    print(options, () => toPrintable(formatText(report, options)))
  if (json) console.log(JSON.stringify(report))
  if (junit) writeReport(path.resolve(root, junit), formatJunit(report, root))
  process.exitCode = report.passed ? 0 : 1
}

const formatFindings = ({ findings }: OperationResult): string[] =>
  findings.map(({ kind, field, message, fixed }) => {
    const subject = kind === 'paging' ? 'paging:' : field || 'the reply'
    return `${subject} ${message}${fixed === false ? ' (not fixed)' : ''}`
  })

function formatText(report: DriftReport, { fix }: DriftOptions): string {
  const { operations, inconclusive, overlays, requests } = report
  const having = (outcome: string): OperationResult[] => operations.filter((each) => each.outcome === outcome)
  const reasons = [...new Set(operations.flatMap(({ reason }) => reason ?? []))]
  const findings = operations.flatMap((each) => each.findings)
  const cleared = findings.filter((each) => each.fixed).length
  const fixed = findings.length > 0 ? `, which clears ${cleared} of ${count(findings.length, 'finding')}` : ''
  return [
    ...reasons.flatMap((reason) => [
      `skip ${reason}`,
      ...operations.filter((each) => each.reason === reason).map(({ route }) => `    ${route}`),
    ]),
    ...having('drift').flatMap((each) => [
      `FAIL ${each.name} (${each.route})`,
      ...formatFindings(each).map((line) => `    ${line}`),
    ]),
    `${count(operations.length, 'read')}, in ${count(requests, 'request')}: ${having('ok').length} true to the document, ` +
      `${having('drift').length} with drift, ${having('undescribed').length} with no schema, ${having('untried').length} not checked.`,
    ...(inconclusive ? [`This is no pass. ${inconclusive}`] : []),
    ...(overlays.length > 0
      ? [`Wrote ${overlays.join(', ')}${fixed}. Review it, and add it to the option "overlays".`]
      : []),
    ...(fix && overlays.length === 0 ? [`An overlay would fix nothing, so ${fix} was not written.`] : []),
  ].join('\n')
}

function formatJunit({ operations, problems, inconclusive }: DriftReport, root: string): string {
  const cases = operations.map((operation) => {
    const { name, route, outcome, reason = '' } = operation
    const lines = formatFindings(operation)
    const verdicts = {
      ok: '',
      drift: element('failure', { message: lines[0] ?? '', type: 'drift' }, escapeXml(lines.join('\n'))),
    }
    const verdict =
      outcome === 'ok' || outcome === 'drift' ? verdicts[outcome] : element('skipped', { message: reason })
    return element('testcase', { name, classname: route }, verdict)
  })
  const errors = [formatProblems(problems, { root }), inconclusive]
    .filter((message) => message)
    .map((message = '') => element('testcase', { name: 'x test --drift' }, element('error', { message })))
  const tally = (...outcomes: string[]): number => operations.filter(({ outcome }) => outcomes.includes(outcome)).length
  const totals = { failures: tally('drift'), errors: errors.length, skipped: tally('untried', 'undescribed') }
  return formatJunitSuite([...cases, ...errors], { tests: cases.length + errors.length, ...totals })
}
