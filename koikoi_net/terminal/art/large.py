"""The large deck, 12 by 16 pixels a card, in the letters of `palette.INKS`."""

MONTHS = (
    # 1. Pine: crane and sun, poetry ribbon, chaff, chaff
    """
    uuuuuuurrruu  ............  ............  ............
    uuuuuurrrrru  .gg..rrrr...  .....gg.....  ............
    uuuruurrrrru  gGGg.rrrr...  ...ggGGgg...  .......gg...
    uuwwwurrrrru  GGGGGrwwr...  ..gGGGGGGg..  .....ggGGgg.
    kkw#wuurrruu  .d...rrwr...  .....dd.....  ....gGGGGGGg
    uuu##uuuuuuu  .d..rrrrm...  ......d..gg.  .......d....
    uuu##uuuuugu  .dd.rwrr..g.  .gg...d.gGGg  ..gg..dd....
    uuu#wuuuugGG  ..d.rwwr.gGg  gGGgg.ddGGGG  .gGGg.d.....
    uuwwwwwwuuuu  .gg.rrrrgGGG  GGGGGdd.....  gGGGGGd..gg.
    uuwwwwwwwwuu  gGGrrwrm..d.  .....dd.....  .....dd.gGGg
    uuwwzzzww##u  GGGrwrr...d.  ....dd..gg..  .....dddGGGG
    guuwwwwz####  ..drrrr..dd.  ....ddggGGg.  ..gg..dd....
    Gguuu#u#uu##  ..drrrm..gg.  ....ddGGGGGG  .gGGg.dd....
    GGguu#u#uuuu  .ggd...ggGGg  .gg.dd......  gGGGGGdd..g.
    GGGgu#u#uggu  gGGGg.gGGGGG  gGGgddd.ggg.  .....dddggGg
    GGGGGGGGGGGG  GGGGGGGGGGGG  GGGGGGGGGGGG  GGGGGGGGGGGG
    """,
    # 2. Plum: warbler, poetry ribbon, chaff, chaff
    """
    .r.......r..  ..r.........  ........r...  ............
    ryr.....ryr.  .ryr.rrrr...  ..r....ryr..  ...r......r.
    .r#......r#.  ..r#.rrrr...  .ryr....r...  ..ryr.....#.
    ..........#.  ...#.rwwr...  ..r....#....  ...r.....#..
    ...jjj....#r  ..#..rrwr...  ...#...#..r.  ....#...r#..
    ..j#jjj...#.  .r#.rrrrm...  ...#..#..#..  .r...#.ryr..
    .ojjjjjj..#.  ryr.rwrr..r.  ....#.###...  ..#..#..r...
    ..yyjjGGj.#.  .r#.rwwr.ryr  .r..##...r..  ...###..#...
    ..yyyjGGGj..  ..#.rrrr..r.  ryr.##..ryr.  ..r...#.#...
    ...yyyjGGGj.  ..#rrwrm..#.  .r###....r..  .ryr..###.r.
    ....yyy..jGG  .##rwrr..#..  ...##...#...  ..r....##ryr
    .....n...#..  .#.rrrr..#..  ...##.##....  ...#...##.r.
    ##########..  .#.rrrm.#r..  ..####...r..  ....######..
    .r...#....r.  .##...##ryr.  ..##....ryr.  .r.#....##..
    ryr...#..ryr  ..####...r..  .###.....r..  ryr.....###.
    .r.....#..r.  ..##........  .##.........  .r.......##.
    """,
    # 3. Cherry: curtain, poetry ribbon, chaff, chaff
    """
    .pPp..pp.pPp  .pPp.....pp.  .pPp....pp..  .......pPp..
    pPwPppPPpPwP  pPwPprrrrPPp  pPwPp..pPPp.  ..pp..pPwPp.
    ppPpdpPwPpPp  ppPp.rrrrpp.  ppPppdpPwPp.  .pPPp.ppPpp.
    .pp.pdpPp.p.  .pd..rwwr...  .pp..ddpPp..  pPwPpdd.pp..
    pPp..pd.pPp.  ..d..rrwr.p.  ....pd..p...  .pPp.d......
    .p....d..p..  .pp.rrrrmpPp  ..ppPpd...p.  ..p.d..pPp..
    yyyyyyyyyyyy  pPPprwrrpPwP  .pPPwPpd.pPp  ....d.pPwPp.
    rrwwrrrrwwrr  .pp.rwwr.pPp  ..ppPp.dpPwP  .p.dddppPpp.
    rrwwrrrrwwrr  ..d.rrrr..d.  ...pp..d.pPp  pPpd....pp..
    vrrwwrrwwrrv  .p.rrwrm..d.  .......dd.p.  PwPd........
    vvvyvvvvyvvv  pPprwrr..d..  .pPp..d.d...  pPpd..pp..p.
    vvvyvwwvyvvv  PwPrrrr.pPp.  pPwPpd..dd..  .pdd.pPPp...
    rrwwvwwvwwrr  pPprrrmpPwPp  ppPp....dd..  ..dddPwPp...
    rrwwrvvrwwrr  .p.....ppPp.  .pp..p..dd..  ..dd.pPp....
    rrwwrrrrwwrr  ...p....pp..  ........ddd.  .ddd..p...p.
    .r..r..r..r.  ............  ..p......dd.  .dd.........
    """,
    # 4. Wisteria: cuckoo, red ribbon, chaff, chaff
    """
    eggeegge.ege  eggeeggeegge  eggeeggeegge  egeeggeegeeg
    lvl.lvl...l.  .ge.errrreg.  .ge..eg..ge.  .eg..ge.ege.
    vlv..v.rrr..  lvl..rrrrlvl  lvl..d...lvl  ..d.lvl..d..
    lvl...rrrrr.  vlv..rrrrvlv  vlv.lvl..vlv  .eg.vlv.lvl.
    .v...krr....  lvl..rrrrlvl  lvl.vlv..lvl  .d..lvl.vlv.
    .l..kkr.....  vlv.rrrrmvlv  vlv.lvl..vlv  lvl.vlv.lvl.
    ....kkr.....  lvl.rrrr.lvl  lvl.vlv...l.  vlv..l..vlv.
    .kk.kkrr..r.  vlv.rrrr..v.  .v..lvl...v.  lvl..v..lvl.
    o#kkkkkrrr..  .l..rrrr..l.  .l..vlv...l.  vlv..l..vlv.
    .yykkkkkkk..  .v.rrrrm..v.  .v..lvl.....  lvl.....lvl.
    ..yyyykk.kkk  .l.rrrr.....  .....v......  .v......vlv.
    ....kkk...k.  .v.rrrr.....  .l...l....l.  .l...l...l..
    .....kkk..l.  ...rrrm...l.  .....v......  .v.......v..
    .l....kk.lvl  .l..........  .....l......  .........l..
    .v........v.  ............  ............  .l.......v..
    ............  ............  ............  ............
    """,
    # 5. Iris: bridge, red ribbon, chaff, chaff
    """
    ..b......b..  ............  .....b......  ........b...
    .bBb....bBb.  ..b..rrrr...  ....bBb.....  .......bBb..
    bByBb..bByBb  .bBb.rrrr...  ....bBb.....  ......bByBb.
    b.g.b..b.g.b  bByBbrrrr...  ..bbByBbb...  ......B.g.B.
    ..g..g...g..  b.g.brrrr...  .bBBbybBBb..  ...b..b.g.b.
    g.g.gg.g.g.g  ..g.rrrrm.b.  .bB..g..Bb..  ..bBb...g...
    g.ggg..g.ggg  ..g.rrrr.bBb  .b...g...b.g  .bByBb..g..e
    cgcgccoooooo  g.g.rrrr.Byb  .....g.....g  .B.g.B..g..e
    ccccoooooooo  g.g.rrrr..g.  g....g..e.gg  .b.g.b.eg.ee
    ccooooooonnn  g.grrrrm..g.  g..e.g..e.g.  ...g...eg.e.
    oooooonnnccn  gg.rrrr..eg.  gg.e.g.ee.g.  e..g.g.eg.e.
    oooooocncccn  .g.rrrr..egg  .g.e.g.e.gg.  e..g.g.egee.
    nnoooooocccc  .gerrrmg.egg  .g.eeg.e.g..  ee.ggg.ege..
    cnnnoooooocc  .geg..eg.eg.  .gg.egee.g..  .e.gg..ege.g
    cnccnnoooooo  .gegg.eggeg.  ..g.ege.gg..  .eegg.gegegg
    ccccncnnoooo  .gegg.eggeg.  ..ggegeggg..  ..egg.gegeg.
    """,
    # 6. Peony: butterflies, blue ribbon, chaff, chaff
    """
    .yy.yy......  ............  ............  ..hh........
    .yo#oy......  .hh..bbbb...  ....hhhh....  .hPPh...gg..
    ..y#y..bb.bb  hPPh.bbbb...  ..hhPhhPhh..  .hhhh..gGGg.
    .oy.yo.bc#cb  PyPh.bbbb...  .hPPhPPhPPh.  ..gG..dGGGG.
    ........b#b.  hPhh.bbbb...  .hPhPyyPhPh.  ...d.d..GG..
    .......cb.bc  .hh.bbbbB.g.  .hhhPyyPhhh.  gg..dd......
    ............  gG..bbbb.gGG  ..hPhPPhPh..  GGg..hhhh...
    ....hhhh....  GGg.bbbb..G.  .gghhhhhhgg.  GG.hhPhhPhh.
    ..hhPhhPhh..  .G..bbbb....  gGGG.d..GGGg  ..hPPhPPhPPh
    .hPPhPPhPPh.  ...bbbbBhh..  GGG..d...GG.  ..hPhPyyPhPh
    .hPhPyyPhPh.  ...bbbbhPPh.  .....d..hh..  ..hhhPyyPhhh
    .hhhPyyPhhh.  .g.bbbbPyyPh  .gg..d.hPPh.  .g.hPhPPhPh.
    g.hPhPPhPh.g  gGgbbbBPyyPh  gGGg.d.hhhh.  gGgghhhhhhg.
    GgghhhhhhggG  GGGg..ghPPh.  GGGGdd..gG..  GGGG..d.GGGg
    GGGgG..GgGGG  .GGGggGGhhgG  .GG..d.gGGg.  .GG...d..GGG
    .GG......GG.  ..G..GGG..GG  .....ddGGGG.  ......d.....
    """,
    # 7. Bush clover: boar, red ribbon, chaff, chaff
    """
    ..jjj...R.j.  .jj.........  ............  ...R.jjj....
    .j.R.jR..j.R  jR.j.rrrrjj.  ....jjj.R...  ...jj.R.jR..
    jR..R.j.jR..  R.R..rrrr.Rj  ..Rj.R.jj...  .Rj..R...j..
    ..R....R..R.  .....rrrr.j.  ..j...R..jR.  ..jR.....Rj.
    ............  .R...rrrrR.R  .jR.....Rj..  .j........j.
    ....ddddd...  j...rrrrm.j.  .j..jjj...j.  .R..Rjjj..jR
    ..d.dnnnnd..  Rj..rrrr.R..  Rj.jR.RjR.R.  ...jj.R.jRj.
    ..ddnnnnnnd.  .jR.rrrr....  .jj.....j...  .Rj..R...jj.
    .dnnnnnnnnnd  R.j.rrrr..R.  .jR....R.jR.  ..jR......j.
    .n#nnnnnnnn.  ..jrrrrm.j..  .j..Rjj..R..  .R........jR
    tnnnnnnnnnn.  .Rjrrrr.RjR.  .j.jj.RjR...  .....jjR..j.
    twnnddddnnd.  ..jrrrr.j...  .jjR....j...  ...Rj.Rjj.j.
    .w.dd...dd..  R.jrrrmRj.R.  .j.....R.jR.  ...j....Rjj.
    ...d.....d..  .jj...j.jj..  .j..R....R..  .Rj.R.....j.
    R.j..R.j..jR  ..jR.jR.j.R.  .j.jjjR.....  ..R....Rj.j.
    .jRjj.jRjj..  ..j.j...j...  .jj.R.jR....  ......R..jj.
    """,
    # 8. Pampas grass: moon, geese, chaff, chaff
    """
    rrrrrrrrrrrr  qqqqqqqqqqqq  cccccccccccc  cccccccccccc
    rrrrwwwwrrrr  qqqqqq#qqq#q  cccccccccccc  cccccccccccc
    rrrwwwwwwrrr  qqqqqqq#q#qq  cccccccccccc  cccccccccccc
    rrwwwwwwwwrr  #qqq#qqq#qqq  ccccccccwwcc  cccccccccccc
    rrwwwwwwwwrr  q#q#qqqqqqqq  cccwwccwcccc  cccccccwwccc
    rrwwwwwwwwrr  qq#qqqqqqqqq  ccwccccscccc  cwwccccccwcc
    rrwwwwwwwwrr  qqqqq#qqq#qq  ccsccccscccc  cccwcccccscc
    rrrwwwwwwrrr  qqqqqq#q#qqq  ccskkkkscccc  cccscckkkskc
    rrrrwwwwrrrr  qqqqqqq#qqqq  ckkkkkkkkkcc  cccskkkkkkkk
    rrrrrrrrrrrr  qqqqqqqqqqqq  kkkkzzkkkkkc  cckkkkkzzkkk
    rrrkkkkkrrrr  qqqkkkkkqqqq  kkkskkkkkzzk  kkkkkkkkkskk
    rkkkkskkkkrr  qkkkkskkkkqq  kkkskkkkskkk  kkzzkkkkkskk
    kkskskkkskkk  kkskskkkskkk  kzzkkkzkskkk  kkkkskkzkkkk
    kskkskkskkks  kskkskkskkks  skkkkskkkkkz  zkkkskkkskzk
    kskkkkkskksk  kskkkkkskksk  skkkkskkkksk  kskkkkkkskks
    kkkkkkkkkksk  kkkkkkkkkksk  kkkkkkkkkksk  kskkkkkkkkks
    """,
    # 9. Chrysanthemum: sake cup, blue ribbon, chaff, chaff
    """
    ..y.y.......  .y.y........  ....y.y.....  .y.y........
    .yyoyy..y.y.  yyoyybbbb...  ..y.yyy.y...  yyoyy...gG..
    yyonoyyyyoyy  yonoybbbb...  ..yyyoyyy...  yonoy..gGGg.
    .yyoyy.yonoy  yyoyybbbb...  .yyyonoyyy..  yyoyy..gGG..
    ..ygy..yyoyy  .ygy.bbbb...  ..yyooooy...  .ygy..g.....
    .Ggg....ygy.  ..g.bbbbB.g.  ..yyyyyyy...  ..g...y.y...
    ............  Ggg.bbbb.gGG  ...y.g.y....  ..g.y.yyy.y.
    .mmmmmmmmmm.  GGg.bbbb..g.  .gG..g......  Ggg.yyyoyyy.
    mrrrryyrrrrm  ..g.bbbb..g.  gGGg.g..y.y.  GGgyyyonoyyy
    mrrryrryrrrm  ..gbbbbBy.y.  .GGggg.yyoyy  ..g.yyooooy.
    .ryyyyyyyyr.  .ggbbbbyyoyy  .....g.yonoy  ..g.yyyyyyy.
    ..rrrrrrrr..  .g.bbbbyonoy  .....g.yyoyy  ..gg.y.g.y..
    ....rrrr....  .gGbbbByyoyy  .gg..g..ygy.  ...g...g.gg.
    cc..mmmm..cc  .gGG....ygy.  gGGg.g.gg...  .gGgg..ggGGg
    cbbccccccbbc  .g....Ggg...  .GGGggggGGg.  gGG.g.gg.GG.
    bccbbccbbccb  .g....GGg...  .....g..GG..  ....ggg.....
    """,
    # 10. Maple: deer, blue ribbon, chaff, chaff
    """
    .......r.r.r  ..r.........  ...r........  ........o...
    d.d.d...rrr.  r.r.rbbbb...  .r.r.r......  ..r...o.o.o.
    .ddd.d.rrrrr  .rrr.bbbb...  ..rrr....o..  r.r.r..ooo..
    ..ddd....r..  rrrrrbbbb...  rrrrrrro.o.o  .rrr.ooooooo
    ..nnn...o.o.  ..d..bbbb...  ..rrr...ooo.  rrrrr..ooo..
    .n#nn....o..  ....bbbbB.o.  .r.d.r.ooooo  ..d...o.d.o.
    #nnnn...ooo.  .o..bbbb.ooo  ...d.....d..  ...d....d...
    ...nn.......  ooo.bbbb..o.  ....d...d...  ....dddd....
    ...tnnnnnnw.  .o..bbbb....  ..o..ddd....  ...r...d....
    ...tnwnnwnn.  ...bbbbB.r..  o.o.o.d.r...  .r.r.r..d...
    ...tnnnwnnn.  ...bbbbr.r.r  .ooo..r.r.r.  ..rrr....o..
    ....nttttnn.  ..obbbb.rrr.  ooooo..rrr..  rrrrrrro.o.o
    ....n.d..dn.  o.obbbBrrrrr  ..d..rrrrrrr  ..rrr...ooo.
    ....n.d..dn.  .ooo.....d..  ...d...rrr..  .r.d.r.ooooo
    .r..d.d..dd.  ooooo.......  ....ddr.d.r.  ...d.....d..
    rrr.o...o..r  ..d.........  ......dd....  ............
    """,
    # 11. Willow: rain man, swallow, red ribbon, lightning
    """
    gegeg.gegege  gegegegegege  gegegegegege  ##k####yyy##
    e.e.......eg  g.e.g..e.g.e  g.e.grrrrg.e  #kk##kyyykk#
    g...yyyy...e  e.g....g.e.g  e.g..rrrre.g  kkrkkyyykrkk
    e.yyyoyyyy.g  g.......#..e  g.e..rrrrg.e  rrrrryyyrrrr
    .yyoyoyyoyye  e......##..g  e.g..rrrre.g  r#rryyyrrr#r
    .nnnnnnnnnng  g.....###...  g.e.rrrrmg.e  rrryyyyyyyrr
    ....##.d...e  ..##.###...e  e.g.rrrr.e.g  #rryyyyyyrrr
    ....tt.d....  .#w####.....  g.e.rrrr.g.e  rrrrrryyyrr#
    ...rrrrd...g  yrr#####....  e.g.rrrr.e.g  r#rrryyyrrrr
    ..rrrrrt....  ..ryy#######  g..rrrrm.g.e  rrrrryyrr#rr
    ..rrwrrr....  ...yy##.#...  e..rrrr..e.g  rrrryyrrrrrr
    ..rrrwrr....  g...###..#..  g..rrrr....e  r##ryrrrr##r
    .rrrrrrr..g.  e....###..#.  e..rrrm....g  #yy#yrrr#yy#
    .mmmmmmm.ggg  g.....##...e  ...........e  #yy#rrrr#yy#
    cc#cc#cccgcg  e.g......g.g  cc..ccc...cc  k##kkrrkk##k
    bccbbccbbccc  ..e......e..  bccbbccbbccc  kkkkkkkkkkkk
    """,
    # 12. Paulownia: phoenix, chaff, chaff, chaff
    """
    mmmrrmmmmmym  .....l......  ............  ........l...
    mmyyrmmmmyoy  ....lvl.....  ......l.....  .......lvl..
    moy#ymmmyomm  .l...v...l..  .....lvl....  ...l....v...
    mmmyymmyomey  lvl.lvl.lvl.  ..l...v...l.  ..lvl..lvl..
    ymmyymyomeym  .v...v...v..  .lvl.lvl.lvl  ...v....v...
    wymyyyyoeymm  lvl.lvl.lvl.  ..v...v...v.  ..lvl..lvl..
    owyyyyyyymcy  .d...d...d..  .lvl.lvl.lvl  ...v....d...
    mowyyooyccym  ..d..d..d...  ..d...d...d.  ..lvl..GGG..
    mmowyoooyymm  .GG.GGG.GG..  ...d..d..d..  ...d..GGgGG.
    mmmmyyoommyy  GGgGGgGGgGG.  ..GG.GGG.GG.  ..GGG.GgggG.
    mlmmmymymmml  GgGGgggGGgG.  .GGgGGgGGgGG  .GGgGGGGgGG.
    lvlmmmmmmmlv  GGGGGgGGGGGy  .GgGGgggGGgG  GGgggGGGGGGG
    mlmGGmmGGmml  yGGyGgGyGGyy  .GGGGGgGGGGG  GgGgGgG.GGgG
    mGGgGGGGgGGm  yyyyyGyyyyyy  ..GG.GgG.GG.  GGGgGGG.GggG
    GGgggGGgggGG  yyyyyyyyyyyy  ......G.....  .GGgGG..GGGG
    GGGgGGGGgGGG  yyyyyyyyyyyy  ............  ...G.....GG.
    """,
)

BACK = """
    mmmmmmmmmmmm
    mrmmmrrmmmrm
    mmmmrmmrmmmm
    mmmrmmmmrmmm
    mmrmmmmmmrmm
    mrmmmuummmrm
    rmmmmuummmmr
    mmmuummuummm
    mmmuummuummm
    rmmmmuummmmr
    mrmmmuummmrm
    mmrmmmmmmrmm
    mmmrmmmmrmmm
    mmmmrmmrmmmm
    mrmmmrrmmmrm
    mmmmmmmmmmmm
"""
