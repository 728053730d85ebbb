package clgauge.stress.worker;

import clgauge.common.Sizes;
import clgauge.stress.capacity.Layout;
import clgauge.stress.memory.Content;
import clgauge.stress.memory.Region;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A region made of blocks, each of which knows what it holds. */
final class BlockRegion implements Region {
    private static final class Block {
        final Allocation object;
        final long offset;
        final long length;

        /** This is null while the contents are unknown. */
        @Nullable
        Content held;

        Block(Allocation object, long offset, long length) {
            this.object = object;
            this.offset = offset;
            this.length = length;
        }
    }

    /** Each object has two pairs of large blocks, so that either half of the memory has a pair to move data within. */
    private static final int LARGE_BLOCKS = 4;

    private final Sweeper sweeper;

    /** Each group is two blocks of one length, or a single MiB that was left over. */
    private final List<List<Block>> groups;

    private final List<Block> blocks;

    private BlockRegion(Sweeper sweeper, List<List<Block>> groups) {
        this.sweeper = sweeper;
        this.groups = groups;
        blocks = groups.stream().flatMap(List::stream).toList();
    }

    static BlockRegion covering(Sweeper sweeper, List<Allocation> objects) {
        List<List<Block>> groups = new ArrayList<>();
        for (Allocation object : objects) {
            long large = Layout.wholeMebibytes(object.bytes() / LARGE_BLOCKS);
            for (long offset = 0; offset < object.bytes(); ) {
                long length = offset < LARGE_BLOCKS * large ? large : Sizes.MIB;
                Block first = new Block(object, offset, length);
                groups.add(
                        offset + length < object.bytes()
                                ? List.of(first, new Block(object, offset + length, length))
                                : List.of(first));
                offset += 2 * length;
            }
        }
        return new BlockRegion(sweeper, groups);
    }

    /** Each group goes to the half that is the smaller so far. */
    List<Region> halves() {
        List<List<List<Block>>> halves = List.of(new ArrayList<>(), new ArrayList<>());
        long surplusOfFirst = 0;
        for (List<Block> group : groups) {
            boolean toFirst = surplusOfFirst <= 0;
            halves.get(toFirst ? 0 : 1).add(group);
            surplusOfFirst += (toFirst ? 1L : -1L) * group.size() * group.get(0).length;
        }
        return halves.stream()
                .<Region>map(half -> new BlockRegion(sweeper, half))
                .toList();
    }

    /** Says what something other than a sweep has written, or with null that it is not known. */
    void assume(@Nullable Content held) {
        blocks.forEach(block -> block.held = held);
    }

    @Override
    public long bytes() {
        return blocks.stream().mapToLong(block -> block.length).sum();
    }

    @Override
    public long pairedBytes() {
        return groups.stream()
                .filter(group -> group.size() == 2)
                .mapToLong(pair -> 2 * pair.get(0).length)
                .sum();
    }

    @Override
    public void sweepUp(Content next) {
        blocks.forEach(block -> sweep(block, next, Step.Order.UP, 1));
    }

    @Override
    public void sweepDown(Content next) {
        for (int index = blocks.size() - 1; index >= 0; index--) {
            sweep(blocks.get(index), next, Step.Order.DOWN, 1);
        }
    }

    @Override
    public void sweepChanges(Content next, double share) {
        blocks.forEach(block -> sweep(block, next, Step.Order.UP_WRITING_CHANGES, share));
    }

    @Override
    public void check() {
        blocks.forEach(this::check);
    }

    @Override
    public void moveBlocks(Content there, Content back) {
        for (List<Block> group : groups) {
            if (group.size() == 2) {
                check(group.get(1));
                move(group.get(0), group.get(1), there);
                move(group.get(1), group.get(0), back);
            }
        }
    }

    private void move(Block from, Block to, Content content) {
        sweep(from, content, Step.Order.UP, 1);
        sweeper.copy(from.object, from.offset, to.offset, from.length);
        // A wrong word in the source has been copied, and must not be blamed on the place where it landed.
        to.held = check(from) ? content.movedBy(to.offset - from.offset) : null;
    }

    private boolean check(Block block) {
        return block.held == null
                || sweeper.sweep(Step.checking(block.object, block.offset, block.length, block.held), 0);
    }

    private void sweep(Block block, Content next, Step.Order order, double share) {
        sweeper.sweep(new Step(block.object, block.offset, block.length, block.held, next, order, 0), share);
        block.held = next;
    }
}
