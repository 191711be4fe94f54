export { type AiCallOptions, type AiTool, type AiToolResult, type AiToolsOptions, toAiTools } from '@x-cli/runtime/ai'
