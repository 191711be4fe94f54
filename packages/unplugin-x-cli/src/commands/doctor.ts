import type { Command } from 'commander'
import { type Project, readProject } from '../doctor/age.js'
import { examineConfig, type Report } from '../doctor/examine.js'
import { AGENTS, type AgentName, collectAgents, placesOf } from '../setup/agents.js'
import { say } from './report.js'

interface DoctorFlags {
  agent?: AgentName[]
  json?: boolean
}

export function defineDoctorCommand(program: Command): void {
  program
    .command('doctor')
    .description('start each installed server as its host would, and say what is wrong')
    .option('-a, --agent <name>', `only ${Object.keys(AGENTS).join(', ')}; repeatable`, collectAgents)
    .option('--json', 'print the findings as JSON')
    .addHelpText(
      'after',
      '\nIt makes a few reads of each backend, and writes nothing. It exits 1 on an error, or if nothing is installed.',
    )
    .action(doctor)
}

async function doctor({ agent = Object.keys(AGENTS) as AgentName[], json }: DoctorFlags): Promise<void> {
  let project: Promise<Project> | undefined
  const projectHere = (): Promise<Project> => (project ??= readProject(process.cwd()))
  const reports: Report[] = []
  for (const name of new Set(agent)) {
    const [own, user] = [placesOf(AGENTS[name], 'project'), placesOf(AGENTS[name], 'user')]
    for (const places of own.config === user.config ? [own] : [own, user]) {
      for await (const report of examineConfig(name, places, projectHere)) {
        reports.push(report)
        if (!json) process.stdout.write(textOf(report))
      }
    }
  }
  if (json) process.stdout.write(`${JSON.stringify({ servers: reports }, null, 2)}\n`)
  if (reports.length === 0) say('No skill is installed for this project or for this user. Run x install.')
  if (reports.length === 0 || reports.some(({ findings }) => findings.some(({ level }) => level === 'error')))
    process.exitCode = 1
}

const textOf = ({ agent, config, server = 'the config', findings }: Report): string =>
  `${agent}: ${server}, in ${config}\n${findings.map(({ level, text }) => `  ${level.padEnd(8)}${text}\n`).join('')}`
