package clgauge.check.worker;

import clgauge.opencl.Context;
import clgauge.opencl.Event;
import clgauge.opencl.Program;
import clgauge.opencl.Queue;
import clgauge.opencl.Resources;
import clgauge.pattern.worker.TypedValues;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Does {@code TypedRead}'s work, once for each width of one type. */
record TypeCheck(String type) implements BuiltInCheck {
    @Override
    public String name() {
        return "built-in/types/" + type;
    }

    @Override
    public Map<String, Runnable> tests(Context context, Queue queue, Resources resources) {
        Queue profiling = resources.own(context.profilingQueue());
        Map<String, Program> built = new HashMap<>();
        Map<String, Runnable> tests = new LinkedHashMap<>();
        for (int width : TypedValues.widths(type)) {
            tests.put("width " + width, () -> {
                try (TypedValues values = new TypedValues(
                                context,
                                source -> built.computeIfAbsent(source, _ -> resources.own(context.build(source, ""))),
                                type,
                                width);
                        Event event = new Event()) {
                    values.refill(profiling);
                    values.read(profiling, event);
                    event.timestamps().requireOrdered();
                    values.verify();
                }
            });
        }
        return tests;
    }
}
