"""Stand-ins for what versions of gem5 offer, with only the names that gfsim asks about."""

_CPU = "isa workload max_insts_any_thread icache_port dcache_port branchPred"
_PREDICTOR = "instShiftAmt btb ras indirectBranchPred requiresBTBHit"
_COUNTERS = "localPredictorSize localCtrBits"
_FIRST = {
    "System": """mem_mode mem_ranges mmap_using_noreserve cache_line_size exit_on_work_items
        redirect_paths system_port""",
    "RedirectPath": "app_path host_paths",
    "Process": "executable cmd cwd env input output errout",
    "SrcClockDomain": "clock voltage_domain",
    "VoltageDomain": "",
    "RiscvISA": "riscv_type enable_rvv",
    "RiscvMinorCPU": f"""{_CPU} threadPolicy enableIdling fetch1FetchLimit fetch1LineSnapWidth
        fetch1LineWidth fetch1ToFetch2ForwardDelay fetch1ToFetch2BackwardDelay fetch2CycleInput
        fetch2InputBufferSize fetch2ToDecodeForwardDelay decodeInputWidth decodeInputBufferSize
        decodeCycleInput decodeToExecuteForwardDelay executeInputWidth executeInputBufferSize
        executeCycleInput executeIssueLimit executeMemoryIssueLimit executeCommitLimit
        executeMemoryCommitLimit executeBranchDelay executeMemoryWidth executeMaxAccessesInMemory
        executeLSQRequestsQueueSize executeLSQTransfersQueueSize executeLSQStoreBufferSize
        executeLSQMaxStoreBufferStoresPerCycle executeAllowEarlyMemoryIssue executeFuncUnits""",
    "MinorFUPool": "funcUnits",
    "MinorFU": "opClasses opLat issueLat timings",
    "MinorFUTiming": "opClasses srcRegsRelativeLats extraCommitLat extraAssumedLat",
    "MinorOpClassSet": "opClasses",
    "MinorOpClass": "opClass",
    "RiscvO3CPU": f"""{_CPU} fetchWidth decodeWidth renameWidth dispatchWidth issueWidth wbWidth
        commitWidth squashWidth fetchBufferSize fetchQueueSize backComSize forwardComSize
        numROBEntries numIQEntries LQEntries SQEntries numPhysIntRegs fuPool trapLatency needsTSO
        cacheLoadPorts cacheStorePorts LSQDepCheckShift LSQCheckLoads store_set_clear_period
        LFSTSize SSITSize fetchToDecodeDelay decodeToFetchDelay renameToFetchDelay iewToFetchDelay
        commitToFetchDelay renameToDecodeDelay iewToDecodeDelay commitToDecodeDelay
        iewToRenameDelay commitToRenameDelay decodeToRenameDelay commitToIEWDelay renameToIEWDelay
        issueToExecuteDelay iewToCommitDelay renameToROBDelay numPhysFloatRegs""",
    "FUPool": "FUList",
    "FUDesc": "opList count",
    "OpDesc": "opClass opLat pipelined",
    "OpClass": """IntAlu IntMult IntDiv MemRead MemWrite SimdPredAlu SimdAes SimdAesMix
        SimdSha1Hash FloatAdd FloatMult FloatMultAcc FloatMisc FloatCmp FloatCvt FloatDiv FloatSqrt
        FloatMemRead FloatMemWrite""",
    "BranchPredictor": _PREDICTOR,
    "LocalBP": f"{_PREDICTOR} {_COUNTERS}",
    "SimpleBTB": "numEntries tagBits instShiftAmt",
    "ReturnAddrStack": "numEntries",
    "NoncoherentXBar": """frontend_latency forward_latency response_latency header_latency width
        clk_domain""",
    "SimpleMemory": "range latency latency_var bandwidth port",
    "SimpleMemDelay": "read_req read_resp write_req write_resp mem_side_port",
    "NoncoherentCache": """size assoc mshrs tgts_per_mshr tag_latency data_latency response_latency
        tags replacement_policy prefetcher compressor write_allocator write_buffers clusivity
        sequential_access writeback_clean is_read_only clk_domain mem_side""",
    "BaseSetAssoc": "",
    "LRURP": "",
}


def changed(offer, **changes):
    """Each class gains the names given for it, and loses those that follow a minus sign."""
    offer = dict(offer)
    for kind, text in changes.items():
        names = [*offer.get(kind, ()), *text.split()]
        offer[kind] = [name for name in names if name[0] != "-" and f"-{name}" not in names]
    return offer


V24 = changed({}, **_FIRST)
V25_1 = changed(
    V24,
    BranchPredictor="conditionalBranchPred updateBTBAtSquash",
    LocalBP="-btb -ras -indirectBranchPred -requiresBTBHit",
    SimpleBTB="associativity btbIndexingPolicy",
    BTBSetAssociative="assoc num_entries set_shift tag_bits",
    RiscvO3CPU="-numIQEntries -fuPool instQueues decoupledFrontEnd",
    IQUnit="numEntries fuPool",
    OpClass="System",
)
PROFILES = changed(V25_1, RiscvISA="-riscv_type -enable_rvv riscv_profile extra_extensions")


def as_source(offer):
    """Python that declares `offer` in gem5's manner, with each parameter in a base class."""
    lines = [f"class OpClass(Enum):\n    vals = {offer['OpClass']}"]
    for kind, names in offer.items():
        if kind != "OpClass":
            lines.append(f"class Base{kind}(SimObject):\n    type = 'Base{kind}'")
            lines += [f"    {name} = VectorParam.Int(0, 'A remark')" for name in names]
            lines.append(f"class {kind}(Base{kind}, Unknown):\n    pass")
    return "\n".join(lines)
