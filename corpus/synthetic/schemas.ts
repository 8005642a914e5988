// The schemas of the synthetic tables. Values are random numbers in plausible ranges, not reference data.

import type { Column, LeafColumn, LocalizedText, TableSchema } from './layout'
import type { Random } from './random'

const createNumericColumn = (
  random: Random,
  name: LocalizedText,
  min: number,
  max: number,
  digits = 0,
): LeafColumn => ({
  name,
  generateValue: () => random.nextDecimal(min, max, digits),
})

const createChoiceColumn = (
  random: Random,
  name: LocalizedText,
  choices: LocalizedText[],
  isMerged = false,
): LeafColumn => ({
  name,
  generateValue: () => random.pickItem(choices),
  isMerged,
})

const createGroupLabelColumn = (name: LocalizedText, labels: LocalizedText[]): LeafColumn => ({
  name,
  generateValue: (groupIndex) => labels[groupIndex]!,
  isMerged: true,
})

function createSerialColumn(random: Random, name: LocalizedText, prefix: string): LeafColumn {
  const firstSerial = random.nextInteger(100, 900)
  return { name, generateValue: (_, rowIndex) => `${prefix}${firstSerial + rowIndex}` }
}

const GRADES = ['Q235B', 'Q355D', '40Cr', '42CrMo', '20MnV', 'S275JR', 'C45E', '16Mn', '35CrMo', '65Mn']
const CONDITIONS: LocalizedText[] = [
  ['Hot rolled', '热轧'],
  ['Normalized', '正火'],
  ['Annealed', '退火'],
  ['Quenched and tempered', '调质'],
  ['Cold drawn', '冷拔'],
]

function createMaterialSchema(random: Random): TableSchema {
  const grades = random.sampleItems(GRADES, random.nextInteger(3, 9))
  const elements = [
    createNumericColumn(random, 'C', 0.12, 0.65, 2),
    createNumericColumn(random, 'Si', 0.15, 0.4, 2),
    createNumericColumn(random, 'Mn', 0.5, 1.6, 2),
    createChoiceColumn(random, 'P', ['≤0.025', '≤0.030', '≤0.035']),
    createChoiceColumn(random, 'S', ['&lt;0.020', '&lt;0.025', '&lt;0.035']),
  ]
  const strength: Column = {
    name: ['Strength (MPa)', '强度（MPa）'],
    columns: [
      createNumericColumn(random, ['Tensile', '抗拉'], 520, 980),
      createNumericColumn(random, ['Yield', '屈服'], 235, 510),
    ],
  }
  const elongation = createNumericColumn(random, ['Elongation (%)', '伸长率（%）'], 9, 28, 1)
  const optionalColumns: Column[] = [
    {
      name: ['Composition (%)', '化学成分（%）'],
      columns: random.sampleItems(elements, random.nextInteger(2, 5)),
    },
    {
      name: ['Impact energy (J)', '冲击功（J）'],
      columns: [createNumericColumn(random, '20 °C', 60, 140), createNumericColumn(random, '−20 °C', 27, 59)],
      placeholder: ['Not required', '不要求'],
    },
    {
      ...createNumericColumn(random, ['Density (g/cm<sup>3</sup>)', '密度（g/cm<sup>3</sup>）'], 7.7, 7.9, 2),
      isMerged: true,
    },
  ]
  return {
    caption: ['Properties of steel plate by grade', '各牌号钢板的性能'],
    groupCount: grades.length,
    columns: [
      createGroupLabelColumn(['Grade', '牌号'], grades),
      createSerialColumn(random, ['Lot', '批号'], 'L'),
      createChoiceColumn(random, ['Condition', '交货状态'], CONDITIONS, true),
      random.nextBoolean(0.5)
        ? { name: ['Mechanical properties', '力学性能'], columns: [strength, elongation] }
        : strength,
      ...random.sampleItems(optionalColumns, random.nextInteger(1, 3)),
    ],
    note: ['Specimens are cut across the rolling direction.', '试样沿垂直于轧制方向截取。'],
  }
}

const STAGES: LocalizedText[] = [
  ['Degreasing', '脱脂'],
  ['Pickling', '酸洗'],
  ['Preheating', '预热'],
  ['Forming', '成形'],
  ['Carburizing', '渗碳'],
  ['Quenching', '淬火'],
  ['Tempering', '回火'],
  ['Coating', '涂覆'],
  ['Curing', '固化'],
]
const MEDIA: LocalizedText[] = [
  ['Air', '空气'],
  ['Argon', '氩气'],
  ['Vacuum', '真空'],
  'N<sub>2</sub>',
  'CO<sub>2</sub>',
]

function createProcessSchema(random: Random): TableSchema {
  const stages = random.sampleItems(STAGES, random.nextInteger(3, 9))
  const createRangeColumn = (name: LocalizedText, min: number, max: number, digits: number): Column => ({
    name,
    columns: [
      createNumericColumn(random, ['Min', '下限'], min, (min + max) / 2, digits),
      createNumericColumn(random, ['Max', '上限'], (min + max) / 2, max, digits),
    ],
    placeholder: ['Not controlled', '不控制'],
  })
  const ranges = [
    createRangeColumn(['Temperature (°C)', '温度（℃）'], 60, 920, 0),
    createRangeColumn(['Pressure (MPa)', '压力（MPa）'], 0.1, 12, 1),
    createRangeColumn(['Time (min)', '时间（min）'], 5, 180, 0),
    createRangeColumn(['Flow (L/min)', '流量（L/min）'], 2, 40, 1),
  ]
  const settings = random.sampleItems(ranges, random.nextInteger(2, 4))
  const checks: LocalizedText[] = [
    ['Each batch', '每批'],
    ['Each shift', '每班'],
    ['First piece<br>then hourly', '首件<br>此后每小时'],
  ]
  return {
    caption: ['Process parameters for the gear line', '齿轮生产线工艺参数'],
    groupCount: stages.length,
    columns: [
      createGroupLabelColumn(['Stage', '工序'], stages),
      createSerialColumn(random, ['Step', '工步'], 'OP'),
      {
        name: ['Machine', '设备'],
        generateValue: () => `${random.pickItem([...'FHKT'])}-${random.nextInteger(10, 99)}`,
        isMerged: true,
      },
      ...(random.nextBoolean(0.5)
        ? [{ name: ['Settings', '设定值'] as const, columns: settings }]
        : settings),
      ...random.sampleItems(
        [
          createChoiceColumn(random, ['Atmosphere', '气氛'], MEDIA, true),
          createChoiceColumn(random, ['Check', '检查频次'], checks),
        ],
        random.nextInteger(0, 2),
      ),
    ],
    note: ['Stop the line when a reading leaves its range.', '读数超出范围时应停线。'],
  }
}

const PARTS: LocalizedText[] = [
  ['Flange', '法兰'],
  ['Shaft', '轴'],
  ['Housing', '壳体'],
  ['Bushing', '衬套'],
  ['End cap', '端盖'],
  ['Piston', '活塞'],
  ['Bracket', '支架'],
  ['Valve seat', '阀座'],
]
const GAUGES: LocalizedText[] = [
  ['Caliper', '游标卡尺'],
  ['Micrometer', '千分尺'],
  ['Bore gauge', '内径量表'],
  ['Height gauge', '高度尺'],
  ['Projector', '投影仪'],
]

function createInspectionSchema(random: Random): TableSchema {
  const parts = random.sampleItems(PARTS, random.nextInteger(3, 8))
  const sizes = parts.map(() => random.nextInteger(8, 160))
  const samples = Array.from({ length: random.nextInteger(2, 5) }, (_, index): LeafColumn => {
    return {
      name: [`Sample ${index + 1}`, `样品${index + 1}`],
      generateValue: (groupIndex) =>
        random.nextDecimal(sizes[groupIndex]! - 0.2, sizes[groupIndex]! + 0.2, 2),
    }
  })
  const inspectionResults: LocalizedText[] = [
    ['Pass', '合格'],
    ['Pass', '合格'],
    ['Recheck', '复检'],
  ]
  return {
    caption: ['Incoming inspection report', '来料检验报告'],
    groupCount: parts.length,
    columns: [
      createGroupLabelColumn(['Part', '零件'], parts),
      createSerialColumn(random, ['Record', '记录号'], 'R'),
      {
        name: ['Requirement (mm)', '技术要求（mm）'],
        columns: [
          {
            name: ['Nominal', '公称尺寸'],
            generateValue: (groupIndex) => sizes[groupIndex]!.toFixed(1),
            isMerged: true,
          },
          createChoiceColumn(random, ['Tolerance', '公差'], ['±0.20', '±0.25', '±0.30', '±0.50'], true),
        ],
      },
      { name: ['Measured (mm)', '实测值（mm）'], columns: samples, placeholder: ['Exempt', '免检'] },
      ...random.sampleItems(
        [
          createChoiceColumn(random, ['Gauge', '量具'], GAUGES, true),
          createChoiceColumn(random, ['Result', '判定'], inspectionResults),
        ],
        random.nextInteger(1, 2),
      ),
    ],
    note: ['Parts are measured after two hours at 20 °C.', '零件在 20 ℃ 下放置两小时后测量。'],
  }
}

export const SCHEMA_FACTORIES = {
  materials: createMaterialSchema,
  processes: createProcessSchema,
  inspections: createInspectionSchema,
}
