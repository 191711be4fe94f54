import type { Problem } from '../problems/problem.js'

export const JOB_SCRIPTS = ['setup', 'solution', 'check'] as const

export type JobScript = (typeof JOB_SCRIPTS)[number]

/** The values that the rules `roles` and `fixed` read. */
export interface JobCaller {
  roles: string[]
  env: Record<string, string>
  jwt?: Record<string, unknown>
  context?: Record<string, unknown>
}

/** What a CLI tool's program is taken to print. */
export interface RecordedOutput {
  /** It answers only a call that has these arguments. */
  when: Record<string, unknown>
  stdout: string
  stderr: string
  exitCode: number
}

/** Tools are named as the file names them. */
export interface Job extends Partial<Record<JobScript, string>> {
  /** Absolute. */
  file: string
  name: string
  skill?: string
  ask?: string
  finds: string[]
  writes?: Record<string, number>
  refused?: string
  /** Whom the solution runs as. */
  as: JobCaller
  /** Whom `setup` and `check` run as. */
  owner: JobCaller
  /** The user agrees to whatever needs consent. */
  confirm: boolean
  commands: Record<string, RecordedOutput[]>
  /** An error at these keys of the job, or at a line of the script that they lead to. */
  problemAt(keys: (string | number)[], code: string, message: string, scriptLine?: number): Problem
}
