// One drift run: call a skill's reads, judge the replies, and write and try the fix.
import path from 'node:path'
import { count, type Problem } from '@x-cli/compiler'
import { createSelector, type Ir, routeText, shortNameOf, toolsOf } from '@x-cli/ir'
import { resolveOptions } from '@x-cli/serve/serving'
import { UsageError } from '@x-cli/util'
import { type BackendFlags, describeAddresses, toBackendOptions } from '../jobs/backend.js'
import { loadSkills, type ProjectOptions } from '../jobs/project.js'
import { Budget, openClient } from './client.js'
import { crawl, isSuccess, type Visit } from './crawl.js'
import type { DriftFlags } from './flags.js'
import { type Finding, type Judged, judge } from './judge.js'
import { listOverlayFiles, listRemaining, writeOverlays } from './overlay.js'
import { checkPaging } from './paging.js'

export interface DriftOptions extends DriftFlags, BackendFlags, ProjectOptions {
  onStart?(message: string): void
  onRequest?(sent: number): void
}

export interface OperationResult {
  name: string
  route: string
  outcome: Judged['outcome']
  /** With `--fix`, each says whether the overlay clears it. */
  findings: (Finding & { fixed?: boolean })[]
  /** What was not checked, and why. */
  reason?: string
}

export interface DriftReport {
  passed: boolean
  /** Why the skill does not build, as it is or with the fix. */
  problems: Problem[]
  /** Why the run proves nothing, whatever it found. */
  inconclusive?: string
  requests: number
  operations: OperationResult[]
  /** The files that `--fix` wrote. */
  overlays: string[]
}

export async function findDrift(options: DriftOptions): Promise<DriftReport> {
  const { root, fix, baseUrl = '', include, exclude, rate = 10, maxRequests = 1000 } = options
  const { skills, problems, inputs } = await loadSkills({ ...options, keepsOrigins: fix ? true : undefined })
  const [skill, other] = skills
  if (!skill) return { passed: false, problems, requests: 0, operations: [], overlays: [] }
  if (other) throw new UsageError('--base-url is the address of one skill. Name it with --skill, or give it a config.')
  const address = describeAddresses([skill.ir], baseUrl)
  // A mistyped pattern would let through the read that it was to keep out.
  const idle = exclude?.find((pattern) => toolsOf(skill.ir).every(createSelector({ exclude: [pattern] })))
  if (idle) throw new UsageError(`--exclude ${idle} matches no operation. Nothing was sent.`)
  const files = listOverlayFiles(skill.ir, fix)
  const taken = [...files.values()].find((file) => inputs.files.includes(path.resolve(root, file)))
  if (taken) throw new UsageError(`The build reads ${taken}, so --fix would lose what it holds. Name a new file.`)

  const budget = new Budget({ rate, maxRequests }, options.onRequest)
  const { store, ...backend } = await resolveOptions({
    ...toBackendOptions({ ...options, baseUrl }, skill.ir),
    include,
    exclude,
  })
  const client = await openClient(skill.ir, backend, budget)
  const { ir } = client
  const judged: Judged[] = []
  try {
    options.onStart?.(`Reading from ${address}: at most ${maxRequests} requests, and ${rate} in a second.`)
    for (const visit of await crawl(client)) judged.push(judge(visit, await checkPaging(client, visit), ir))
  } finally {
    await client.close()
  }
  const fixed = await writeOverlays(judged, { ...skill, ir }, files, root)
  const inconclusive = explainInconclusive(judged, budget)
  return {
    passed: !inconclusive && fixed.problems.length === 0 && judged.every(({ outcome }) => outcome !== 'drift'),
    problems: fixed.problems,
    inconclusive,
    requests: budget.sent,
    operations: judged.map((each) => summarise(each, ir, fix ? listRemaining(each, fixed.ir) : undefined)),
    overlays: fixed.written,
  }
}

function summarise(
  { endpoint, outcome, findings, reason, paging }: Judged,
  ir: Ir,
  remaining?: Finding[],
): OperationResult {
  const remains = (one: Finding): boolean =>
    Boolean(remaining?.some(({ kind, field }) => kind === one.kind && field === one.field))
  const reasons = [reason ?? [], paging.note ?? []].flat()
  return {
    name: shortNameOf(ir, endpoint),
    route: routeText(endpoint),
    outcome,
    findings: findings.map((finding) => (remaining ? { ...finding, fixed: !remains(finding) } : finding)),
    ...(reasons.length > 0 && { reason: reasons.join('; ') }),
  }
}

/** One open route, such as a health check, must not carry a run whose credentials or backend are broken. */
function explainInconclusive(judged: Judged[], { stopped }: Budget): string | undefined {
  const answered = judged.filter(({ replies }) => replies.some(isSuccess))
  const hasFailed = ({ replies, error }: Visit): boolean =>
    !replies.some(isSuccess) &&
    (replies.some(({ status, fault }) => fault || [401, 403, 429].includes(status) || status >= 500) ||
      /CONNECTION|TIMEOUT|AUTH|LOGIN/.test(error ?? ''))
  const failed = judged.filter(hasFailed).length
  if (failed > 0 && failed >= answered.length)
    return `Of the reads that were called, ${failed} failed or were refused, and ${answered.length} answered. Check the base URL and the credentials.`
  const unreached = judged.filter(({ reason }) => stopped && reason === stopped).length
  if (unreached > 0) return `The run stopped before ${count(unreached, 'read')}: ${stopped}.`
  return judged.some(({ outcome }) => outcome === 'ok' || outcome === 'drift')
    ? undefined
    : 'No reply could be checked against a schema.'
}
