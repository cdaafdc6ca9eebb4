import { Box, useTheme } from '@mui/material';
import type { ReactElement } from 'react';
import { useTranslate } from 'react-admin';
import { useNavigate } from 'react-router';
import {
  Bar,
  CartesianGrid,
  ComposedChart,
  Legend,
  Line,
  ResponsiveContainer,
  Tooltip,
  XAxis,
  YAxis,
} from 'recharts';
import type { Group } from '../../../domain/reports/dashboard.ts';
import { METRICS, type MetricName, metricValue } from '../../../domain/reports/metrics.ts';
import { EmptyState } from '../../../resources/common/layout/EmptyState.tsx';
import { type Narrowing, useFigures } from '../../../resources/reports/figures.tsx';

interface Props<G> {
  groups: G[];
  /** They share the axis, so they have one unit. */
  bars: [MetricName, ...MetricName[]];
  lines?: { label: string; of: (group: G) => number | null; isSteps?: boolean }[];
  narrow: (group: G) => Narrowing & { label: string };
  height?: number;
}

/** A click on a bar opens the orders behind it. */
export function Chart<G extends Group>({
  groups,
  bars,
  lines = [],
  narrow,
  height = 210,
}: Props<G>): ReactElement {
  const translate = useTranslate();
  const navigate = useNavigate();
  const { show, pathTo } = useFigures();
  const { palette } = useTheme();
  if (groups.length === 0) return <EmptyState text={translate('reports.nothing')} />;
  const colours = [palette.primary.main, palette.warning.main, palette.success.main];
  const lineColours = [palette.text.primary, palette.success.main, palette.text.secondary];
  const axis = { tick: { fill: palette.text.secondary, fontSize: 11 }, tickLine: false, axisLine: false };
  const shown = (value: unknown): string => show(bars[0], Number(value));
  const { unit } = METRICS[bars[0]];
  // The axis counts minutes, so that its marks fall on whole ones.
  const scale = unit === 'seconds' ? 60 : 1;
  const scaled = (value: number | null): number | null => (value === null ? null : value / scale);
  return (
    <Box sx={{ height, px: 1, pb: 1, fontSize: 12 }}>
      <ResponsiveContainer initialDimension={{ width: 320, height }}>
        <ComposedChart data={groups} margin={{ top: 8, right: 12, bottom: 0, left: 0 }}>
          <CartesianGrid vertical={false} stroke={palette.divider} />
          <XAxis dataKey={(group: G) => narrow(group).label} {...axis} />
          <YAxis
            {...axis}
            width={unit === 'seconds' ? 76 : 56}
            allowDecimals={unit !== 'count' && unit !== 'seconds'}
            tickFormatter={(value) => shown(value * scale)}
          />
          <Tooltip
            formatter={(value) => shown(Number(value) * scale)}
            contentStyle={{
              background: palette.background.paper,
              borderColor: palette.divider,
              borderRadius: 8,
            }}
          />
          {bars.length + lines.length > 1 && <Legend itemSorter={null} />}
          {bars.map((name, index) => (
            <Bar
              key={name}
              name={translate(`metrics.${name}.label`)}
              dataKey={(group: G) => scaled(metricValue(name, group.sums))}
              fill={colours[index]}
              maxBarSize={36}
              radius={[3, 3, 0, 0]}
              cursor="pointer"
              isAnimationActive={false}
              onClick={({ payload }) => navigate(pathTo(name, narrow(payload)))}
            />
          ))}
          {lines.map(({ label, of, isSteps }, index) => (
            <Line
              key={label}
              name={translate(label)}
              dataKey={of}
              type={isSteps ? 'step' : 'linear'}
              stroke={lineColours[index]}
              strokeDasharray={index === 1 ? undefined : '5 3'}
              strokeWidth={1.5}
              dot={false}
              isAnimationActive={false}
            />
          ))}
        </ComposedChart>
      </ResponsiveContainer>
    </Box>
  );
}
