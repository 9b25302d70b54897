"""The large deck, 12 by 16 pixels a card, in the letters of `palette.INKS`."""

MONTHS = (
    # 1. Pine: crane and sun, poetry ribbon, chaff, chaff
    """
    uuuuuuurrruu  ............  ............  ............
    uuuuuurrrrru  .gg.........  .....gg.....  ............
    uuuruurrrrru  gGGg.rrrr...  ...ggGGgg...  .......gg...
    uuwwwurrrrru  GGGGGryyr...  ..gGGGGGGg..  .....ggGGgg.
    kkw#wuurrruu  .d...rryr...  .....dd.....  ....gGGGGGGg
    uuu##uuuuuuu  .d...rrrr...  ......d..gg.  .......d....
    uuu##uuuuugu  .dd.ryrr..g.  .gg...d.gGGg  ..gg..dd....
    uuu#wuuuugGG  ..d.rryr.gGg  gGGgg.ddGGGG  .gGGg.d.....
    uuwwwwwwuuuu  .gg.ryrrgGGG  GGGGGdd.....  gGGGGGd..gg.
    uuwwwwwwwwuu  gGGgrrrr..d.  .....dd.....  .....dd.gGGg
    uuwwzzzww##u  GGGryyr...d.  ....dd..gg..  .....dddGGGG
    guuwwwwz####  ..dryrr..dd.  ....ddggGGg.  ..gg..dd....
    Gguuu#u#uu##  ..drrrr..gg.  ....ddGGGGGG  .gGGg.dd....
    GGguu#u#uuuu  .ggrrrrggGGg  .gg.dd......  gGGGGGdd..g.
    GGGgu#u#uggu  gGGGg.gGGGGG  gGGgddd.ggg.  .....dddggGg
    GGGGGGGGGGGG  GGGGGGGGGGGG  GGGGGGGGGGGG  GGGGGGGGGGGG
    """,
    # 2. Plum: warbler, poetry ribbon, chaff, chaff
    """
    .r.......r..  ..r.........  ........r...  ............
    ryr.....ryr.  .ryr........  ..r....ryr..  ...r......r.
    .r#......r#.  ..r#.rrrr...  .ryr....r...  ..ryr.....#.
    ..........#.  ...#.ryyr...  ..r....#....  ...r.....#..
    ...JJJ....#r  ..#..rryr...  ...#...#..r.  ....#...r#..
    ..J#JJJ...#.  .r#..rrrr...  ...#..#..#..  .r...#.ryr..
    .oJJJJJJ..#.  ryr.ryrr..r.  ....#.###...  ..#..#..r...
    ..yyJJGGJ.#.  .r#.rryr.ryr  .r..##...r..  ...###..#...
    ..yyyJGGGJ..  ..#.ryrr..r.  ryr.##..ryr.  ..r...#.#...
    ...yyyJGGGJ.  ..#.rrrr..#.  .r###....r..  .ryr..###.r.
    ....yyy..JGG  .##ryyr..#..  ...##...#...  ..r....##ryr
    .....n...#..  .#.ryrr..#..  ...##.##....  ...#...##.r.
    .#########..  .#.rrrr.#r..  ..####...r..  ....######..
    .r...#....r.  .##rrrr#ryr.  ..##....ryr.  .r.#....##..
    ryr...#..ryr  ..####...r..  .###.....r..  ryr.....###.
    .r.....#..r.  ..##........  .##.........  .r.......##.
    """,
    # 3. Cherry: curtain, poetry ribbon, chaff, chaff
    """
    .pPp..pp.pPp  .pPp.....pp.  .pPp....pp..  .......pPp..
    pPwPppPPpPwP  pPwPp...pPPp  pPwPp..pPPp.  ..pp..pPwPp.
    ppPpdpPwPpPp  ppPp.rrrrpp.  ppPppdpPwPp.  .pPPp.ppPpp.
    .pp.pdpPp.p.  .pd..ryyr...  .pp..ddpPp..  pPwPpdd.pp..
    pPp..pd.pPp.  ..d..rryr.p.  ....pd..p...  .pPp.d......
    .p....d..p..  .pp..rrrrpPp  ..ppPpd...p.  ..p.d..pPp..
    yyyyyyyyyyyy  pPPpryrrpPwP  .pPPwPpd.pPp  ....d.pPwPp.
    vvvvvyyvvvvv  .pp.rryr.pPp  ..ppPp.dpPwP  .p.dddppPpp.
    rvvvwyywvvvr  ..d.ryrr..d.  ...pp..d.pPp  pPpd....pp..
    rrwwryyrwwrr  .p..rrrr..d.  .......dd.p.  PwPd........
    rrwwrrrrwwrr  pPpryyr..d..  .pPp..d.d...  pPpd..pp..p.
    rrwwrrrrwwrr  PwPryrr.pPp.  pPwPpd..dd..  .pdd.pPPp...
    rrwwrrrrwwrr  pPprrrrpPwPp  ppPp....dd..  ..dddPwPp...
    rrwwr..rwwrr  .p.rrrrppPp.  .pp..p..dd..  ..dd.pPp....
    .pp......pp.  ...p....pp..  ........ddd.  .ddd..p...p.
    pPPp..p.pPPp  ............  ..p......dd.  .dd.........
    """,
    # 4. Wisteria: cuckoo, red ribbon, chaff, chaff
    """
    eggeegge.ege  eggeeggeegge  eggeeggeegge  egeeggeegeeg
    lvl.lv..rr..  .ge.e....eg.  .ge..eg..ge.  .eg..ge.ege.
    vlv..l.rr...  lvl..rrrrlvl  lvl..d...lvl  ..d.lvl..d..
    lvl....rr...  vlv..rrrrvlv  vlv.lvl..vlv  .eg.vlv.lvl.
    .v.....rr..r  lvl..rrrrlvl  lvl.vlv..lvl  .d..lvl.vlv.
    .l......rrr.  vlv..rrrrvlv  vlv.lvl..vlv  lvl.vlv.lvl.
    ......kk....  lvl.rrrr.lvl  lvl.vlv...l.  vlv..l..vlv.
    .....kks....  vlv.rrrr..v.  .v..lvl...v.  lvl..v..lvl.
    ..kk.kks....  .l..rrrr..l.  .l..vlv...l.  vlv..l..vlv.
    ok#kkkks....  .v..rrrr..v.  .v..lvl.....  lvl.....lvl.
    ..yykkkkkkk.  .l.rrrr.....  .....v......  .v......vlv.
    ...yyyykk.kk  .v.rrrr.....  .l...l....l.  .l...l...l..
    l....kks....  ...rrrr...l.  .....v......  .v.......v..
    vl....kks.l.  .l.rrrr.....  .....l......  .........l..
    l......kk.vl  ............  ............  .l.......v..
    v.........l.  ............  ............  ............
    """,
    # 5. Iris: bridge, red ribbon, chaff, chaff
    """
    ..b......b..  ............  .....b......  ........b...
    .bBb....bBb.  ..b.........  ....bBb.....  .......bBb..
    bByBb..bByBb  .bBb.rrrr...  ....bBb.....  ......bByBb.
    b.g.b..b.g.b  bByBbrrrr...  ..bbByBbb...  ......B.g.B.
    ..g..g...g..  b.g.brrrr...  .bBBbybBBb..  ...b..b.g.b.
    g.g.gg.g.g.g  ..g..rrrr.b.  .bB..g..Bb..  ..bBb...g...
    g.ggg..g.ggg  ..g.rrrr.bBb  .b...g...b.g  .bByBb..g..e
    ccccccoyoyoy  g.g.rrrr.Byb  .....g.....g  .B.g.B..g..e
    cccccyoyoyoy  g.g.rrrr..g.  g....g..e.gg  .b.g.b.eg.ee
    ccccoyoynnnn  g.g.rrrr..g.  g..e.g..e.g.  ...g...eg.e.
    oyoyoyonccdc  gg.rrrr..eg.  gg.e.g.ee.g.  e..g.g.eg.e.
    oyoyoyncccdc  .g.rrrr..egg  .g.e.g.e.gg.  e..g.g.egee.
    nnnnnncwwcdc  .gerrrrg.egg  .g.eeg.e.g..  ee.ggg.ege..
    cdccdccccccc  .gerrrrg.eg.  .gg.egee.g..  .e.gg..ege.g
    cdccdccccgcg  .gegg.eggeg.  ..g.ege.gg..  .eegg.gegegg
    bbcbbccbcggg  .gegg.eggeg.  ..ggegeggg..  ..egg.gegeg.
    """,
    # 6. Peony: butterflies, blue ribbon, chaff, chaff
    """
    yy...yy.....  ............  ............  ..hh........
    yoy.yoy.....  .hh.........  ....hhhh....  .hPPh...gg..
    .yy#yy......  hPPh.bbbb...  ..hhPhhPhh..  .hhhh..gGGg.
    ..o#o.bb.bb.  PyPh.bbbb...  .hPPhPPhPPh.  ..gG..dGGGG.
    .oo.oobc#cb.  hPhh.bbbb...  .hPhPyyPhPh.  ...d.d..GG..
    .......b#b..  .hh..bbbb.g.  .hhhPyyPhhh.  gg..dd......
    ......bb.bb.  gG..bbbb.gGG  ..hPhPPhPh..  GGg..hhhh...
    ....hh......  GGg.bbbb..G.  .gghhhhhhgg.  GG.hhPhhPhh.
    ..hhPPhhhh..  .G..bbbb....  gGGG.d..GGGg  ..hPPhPPhPPh
    .hPPhPPhPPh.  ....bbbbhh..  GGG..d...GG.  ..hPhPyyPhPh
    .hPhPyyPhPh.  ...bbbbhPPh.  .....d..hh..  ..hhhPyyPhhh
    .hhhPyyPhhh.  .g.bbbbPyyPh  .gg..d.hPPh.  .g.hPhPPhPh.
    g.hPhPPhPh.g  gGgbbbbPyyPh  gGGg.d.hhhh.  gGgghhhhhhg.
    GgghhhhhhggG  GGGbbbbhPPh.  GGGGdd..gG..  GGGG..d.GGGg
    GGGgG..GgGGG  .GGGggGGhhgG  .GG..d.gGGg.  .GG...d..GGG
    .GG......GG.  ..G..GGG..GG  .....ddGGGG.  ......d.....
    """,
    # 7. Bush clover: boar, red ribbon, chaff, chaff
    """
    ..jjj...R.j.  .jj.........  ............  ...R.jjj....
    .j.R.jR..j.R  jR.j.....jj.  ....jjj.R...  ...jj.R.jR..
    jR..R.j.jR..  R.R..rrrr.Rj  ..Rj.R.jj...  .Rj..R...j..
    ..R....R..R.  .....rrrr.j.  ..j...R..jR.  ..jR.....Rj.
    .....d.d....  .R...rrrrR.R  .jR.....Rj..  .j........j.
    ...d.dddd...  j....rrrr.j.  .j..jjj...j.  .R..Rjjj..jR
    ...ddnnnnd.d  Rj..rrrr.R..  Rj.jR.RjR.R.  ...jj.R.jRj.
    ..dnnnnnnnd.  .jR.rrrr....  .jj.....j...  .Rj..R...jj.
    .dn#nnnnnnn.  R.j.rrrr..R.  .jR....R.jR.  ..jR......j.
    Pnnnnntnnnn.  ..j.rrrr.j..  .j..Rjj..R..  .R........jR
    Pnwnnnnnnnd.  .Rjrrrr.RjR.  .j.jj.RjR...  .....jjR..j.
    .dwdddddddd.  ..jrrrr.j...  .jjR....j...  ...Rj.Rjj.j.
    ...dd....dd.  R.jrrrrRj.R.  .j.....R.jR.  ...j....Rjj.
    ..dd......dd  .jjrrrr.jj..  .j..R....R..  .Rj.R.....j.
    R.j..R.j..jR  ..jR.jR.j.R.  .j.jjjR.....  ..R....Rj.j.
    .jRjj.jRjj..  ..j.j...j...  .jj.R.jR....  ......R..jj.
    """,
    # 8. Pampas grass: moon, geese, chaff, chaff
    """
    rrrrrrrrrrrr  qqqqqqqqqqqq  cccccccccccc  cccccccccccc
    rrrrwwwwrrrr  qqqqqq#qqq#q  cccccccccccc  cccccccccccc
    rrrwwwwwwrrr  qqqqqqq#q#qq  cccccccccccc  ccwwwccccccc
    rrwwwwwwwwrr  #qqq#qqq#qqq  cccccccccccc  cwwwwwwccccc
    rrwwwwwwwwrr  q#q#qqqqqqqq  cccccccccccc  cccccccccccc
    rrwwwwwwwwrr  qq#qqqqqqqqq  cccccccccccc  cccccccccccc
    rrwwwwwwwwrr  qqqqq#qqq#qq  cckkkkkccccc  cccccccccccc
    rrrwwwwwwrrr  qqqqqq#q#qqq  kkkkkkkkkccc  cccccckkkkkc
    rrrrwwwwrrrr  qqqqqqq#qqqq  kkkzzkkkkkkc  ccckkkkkkkkk
    rrrrrrrrrrrr  qqqqqqqqqqqq  kkzkkkkzzkkk  ckkkkkkzzkkk
    rrrkkkkkrrrr  qqqkkkkkqqqq  kskkkkzkkkkk  kkzzkkkkkzkk
    rkkkkskkkkrr  qkkkkskkkkqq  kskkkskkkkzz  kkkkzkkkkksk
    kkskskkkskkk  kkskskkkskkk  kkkzzskkkzkk  kkkkkskzzksk
    kskkskkskkks  kskkskkskkks  kkzkkkkkskkk  zzkkkskkkzkk
    kskkkkkskksk  kskkkkkskksk  kskkkzzkskkk  kkzkkkkkkksk
    kkkkkkkkkksk  kkkkkkkkkksk  kskkskkkskkk  kkkskkkkkksk
    """,
    # 9. Chrysanthemum: sake cup, blue ribbon, chaff, chaff
    """
    ..y.y.......  .y.y........  ....y.y.....  .y.y........
    .yyoyy..y.y.  yyoyy.......  ..y.yyy.y...  yyoyy...gG..
    yyonoyyyyoyy  yonoybbbb...  ..yyyoyyy...  yonoy..gGGg.
    .yyoyy.yonoy  yyoyybbbb...  .yyyonoyyy..  yyoyy..gGG..
    ..ygy..yyoyy  .ygy.bbbb...  ..yyooooy...  .ygy..g.....
    .Ggg....ygy.  ..g..bbbb.g.  ..yyyyyyy...  ..g...y.y...
    ...mmmmmm...  Ggg.bbbb.gGG  ...y.g.y....  ..g.y.yyy.y.
    .mmrrrrrrmm.  GGg.bbbb..g.  .gG..g......  Ggg.yyyoyyy.
    mrrrryyrrrrm  ..g.bbbb..g.  gGGg.g..y.y.  GGgyyyonoyyy
    mrrryyyyrrrm  ..g.bbbby.y.  .GGggg.yyoyy  ..g.yyooooy.
    .mmrrrrrrmm.  .ggbbbbyyoyy  .....g.yonoy  ..g.yyyyyyy.
    ..rmmmmmmr..  .g.bbbbyonoy  .....g.yyoyy  ..gg.y.g.y..
    ...rrrrrr...  .gGbbbbyyoyy  .gg..g..ygy.  ...g...g.gg.
    cc..mmmm..cc  .gGbbbb.ygy.  gGGg.g.gg...  .gGgg..ggGGg
    cbbccccccbbc  .g....Ggg...  .GGGggggGGg.  gGG.g.gg.GG.
    bccbbccbbccb  .g....GGg...  .....g..GG..  ....ggg.....
    """,
    # 10. Maple: deer, blue ribbon, chaff, chaff
    """
    .d..d....r..  ..r.........  ...r........  ........o...
    .dd.d.dr.r.r  r.r.r.......  .r.r.r......  ..r...o.o.o.
    ..dddd..rrr.  .rrr.bbbb...  ..rrr....o..  r.r.r..ooo..
    ...dd..rrrrr  rrrrrbbbb...  rrrrrrro.o.o  .rrr.ooooooo
    ..nnnn...d..  ..d..bbbb...  ..rrr...ooo.  rrrrr..ooo..
    .n#nn.......  .....bbbb.o.  .r.d.r.ooooo  ..d...o.d.o.
    #nnnn.....o.  .o..bbbb.ooo  ...d.....d..  ...d....d...
    ..tnn....ooo  ooo.bbbb..o.  ....d...d...  ....dddd....
    ..tnnnnnnn..  .o..bbbb....  ..o..ddd....  ...r...d....
    ..tnnwnnwnn.  ....bbbb.r..  o.o.o.d.r...  .r.r.r..d...
    ..tnnnnwnnn.  ...bbbbr.r.r  .ooo..r.r.r.  ..rrr....o..
    ...nttttnnn.  ..obbbb.rrr.  ooooo..rrr..  rrrrrrro.o.o
    ...n.d..d.n.  o.obbbbrrrrr  ..d..rrrrrrr  ..rrr...ooo.
    ...n.d..d.n.  .oobbbb..d..  ...d...rrr..  .r.d.r.ooooo
    .r.d.d..d.d.  ooooo.......  ....ddr.d.r.  ...d.....d..
    rrr...o....r  ..d.........  ......dd....  ............
    """,
    # 11. Willow: rain man, swallow, red ribbon, lightning
    """
    gegeg.gegege  gegegegegege  gegegegegege  ##k####yyy##
    e.e..yy...eg  g.e.g..e.g.e  g.e.g....g.e  #kk##kyyykk#
    g..yyoyyy..e  e.g....g.e.g  e.g..rrrre.g  kkrkkyyykrkk
    e.yyoyyoyy.g  g.......#..e  g.e..rrrrg.e  rrrrryyyrrrr
    .yyoyyyyoyy.  e......##..g  e.g..rrrre.g  r#rryyyrrr#r
    .nnnnnnnnnne  g.....###...  g.e..rrrrg.e  rrryyyyyyyrr
    ....#.d....g  ..##.###...e  e.g.rrrr.e.g  #rryyyyyyrrr
    ...##.d....e  .#w####.....  g.e.rrrr.g.e  rrrrrryyyrr#
    ...tt.d.....  yrr#####....  e.g.rrrr.e.g  r#rrryyyrrrr
    ..rrrrt.....  ..ryy#######  g...rrrr.g.e  rrrrryyrr#rr
    .rrwrrr.....  ...yy##.#...  e..rrrr..e.g  rrrryyrrrrrr
    .rrrwr......  g...###..#..  g..rrrr....e  r##ryrrrr##r
    .rrrrr...gg.  e....###..#.  e..rrrr....g  #yy#yrrr#yy#
    .mmmmmm.gggg  g.....##...e  ...rrrr....e  #yy#rrrr#yy#
    cc#cc#cccgcg  e.g......g.g  cc..ccc...cc  k##kkrrkk##k
    bccbbccbbccc  ..e......e..  bccbbccbbccc  kkkkkkkkkkkk
    """,
    # 12. Paulownia: phoenix, chaff, chaff, chaff
    """
    mmrrmmmmmmym  .....l......  ............  ........l...
    mmryymmmmyom  ....lvl.....  ......l.....  .......lvl..
    moy#ymmmyomm  .l...v...l..  .....lvl....  ...l....v...
    mmmyymmyommc  lvl.lvl.lvl.  ..l...v...l.  ..lvl..lvl..
    mmmyymmyomcb  .v...v...v..  .lvl.lvl.lvl  ...v....v...
    wmmyymyomcbm  lvl.lvl.lvl.  ..v...v...v.  ..lvl..lvl..
    ywmyyyyocbmm  .d...d...d..  .lvl.lvl.lvl  ...v....d...
    oywyyyyobmew  ..d..d..d...  ..d...d...d.  ..lvl..GGG..
    moyyyyyoeemm  .GG.GGG.GG..  ...d..d..d..  ...d..GGgGG.
    mmooyyoommmm  GGgGGgGGgGG.  ..GG.GGG.GG.  ..GGG.GgggG.
    mmmmomommmml  GgGGgggGGgG.  .GGgGGgGGgGG  .GGgGGGGgGG.
    lmmmymymmmlv  GGGGGgGGGGGy  .GgGGgggGGgG  GGgggGGGGGGG
    vlmGGmmGGmml  yGGyGgGyGGyy  .GGGGGgGGGGG  GgGgGgG.GGgG
    lGGgGGGGgGGm  yyyyyGyyyyyy  ..GG.GgG.GG.  GGGgGGG.GggG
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
