import * as core from 'tablefold'
import * as adapt from 'tablefold/adapt'
import * as markdown from 'tablefold/markdown'
import * as qa from 'tablefold/qa'
import * as tokens from 'tablefold/tokens'
import { callEntryPoints } from './use.mjs'

export const result = callEntryPoints(core, markdown, tokens, qa, adapt)
